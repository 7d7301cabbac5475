/* The search: null-window alpha-beta with a table, for every kind of board. A kernel includes its
 * board and then this file. The board defines Frame, a struct that starts with a Node, and:
 *
 *   board_start     readies the worker's space
 *   board_frames    the root's frame; the deeper frames follow it
 *   board_root      fills it from the game, and may settle it as board_judge does
 *   board_judge     whether the position is settled without a move, and how; readies the key
 *   board_recall    whether the table settles it; BOARD_RECALLS_AHEAD if board_expand has asked
 *   board_expand    lists the moves worth a search, and returns the best score of the others
 *   board_enter     fills the next frame, and returns its Turn
 *   board_leave     learns from a move's search
 *   board_remember  stores the score */

/* Nearer the end, avoiding another thread costs more than it saves. */
enum { SHARED_MIN_EMPTY = 12 };

/* Moves the most promising of `count` moves to the front. */
ALWAYS_INLINE void bring_best_forward(uint32_t *moves, int count) {
    uint32_t best = moves[0];
    int at = 0;
    for (int i = 1; i < count; i++) {
        at = moves[i] > best ? i : at;
        best = moves[i] > best ? moves[i] : best;
    }
    moves[at] = moves[0];
    moves[0] = best;
}

/* Also abandons any position on the path that another thread has settled meanwhile. */
NEVER_INLINE void check_in(Worker *worker, Frame *frame) {
    worker_poll(worker);
    if (!worker->shared || worker->stopped) return;
    for (Frame *above = board_frames(worker); above < frame; above++) {
        int score;
        if (!is_contended(worker, above->node.table) || !board_recall(worker, above, &score))
            continue;
        worker->resume = &above->node;
        worker->stopped = true;
        worker->resumed_score = score;
        return;
    }
}

static int search(Worker *worker, Frame *frame);

/* Searches the listed moves until one reaches the target, and returns the best score. */
ALWAYS_INLINE int search_moves(Worker *worker, Frame *frame, int best) {
    Node *node = &frame->node;
    Frame *child = frame + 1;
    const int target = node->target;
    const bool sharing = is_contended(worker, node->table) &&
                         worker->game->rules->cells - node->ply >= SHARED_MIN_EMPTY;
    for (int rank = 0; rank < node->count && best < target; rank++) {
        bring_best_forward(node->moves + rank, node->count - rank);
        const uint32_t move = node->moves[rank];
        _Atomic uint64_t *slot = NULL;
        if (UNLIKELY(sharing)) {
            uint64_t mark = (node->hash + (uint64_t)move_name(move) + 1) * HASH_FACTOR;
            slot = &worker->team->busy[(mark >> 32) % BUSY_SLOTS];
            if (rank > 0 && move & MOVE_FRESH && table_load(slot) == mark) {
                node->moves[rank--] = move & ~MOVE_FRESH;
                continue;
            }
            table_save(slot, mark);
        }
        const Turn turn = board_enter(worker, frame, move_name(move), rank, child);
        int score = LOWEST_SCORE;
        if (turn != NO_TURN) {
            child->node.target = turn == SAME_TURN ? target : 1 - target;
            score = turn * search(worker, child);
        }
        if (slot) table_save(slot, 0);
        if (UNLIKELY(worker->stopped)) break;
        if (turn != NO_TURN) board_leave(worker, frame, move_name(move), child, score >= target);
        best = score > best ? score : best;
    }
    return best;
}

/* Returns a lower bound on the score if it reaches the frame's target, and else an upper bound. */
static int search(Worker *worker, Frame *frame) {
    Node *node = &frame->node;
    const uint64_t start = worker->nodes++;
    if (UNLIKELY(start >= worker->next_poll)) {
        check_in(worker, frame);
        if (worker->stopped) return 0;
    }
    int score;
    if (board_judge(worker, frame, &score)) return score;
    if ((BOARD_RECALLS_AHEAD ? is_contended(worker, node->table) : node->table != NULL) &&
        board_recall(worker, frame, &score))
        return score;
    score = search_moves(worker, frame, board_expand(worker, frame));
    if (UNLIKELY(worker->stopped)) {
        if (worker->resume != node) return 0;
        worker->stopped = false;
        worker->resume = NULL;
        return worker->resumed_score;
    }
    board_remember(worker, frame, score, worker->nodes - start);
    return score;
}

void KERNEL_OF(BOARD_SEARCH)(Worker *worker) {
    board_start(worker);
    Frame *root = board_frames(worker);
    root->node =
        (Node){.target = worker->question.target, .effort = worker->question.effort, .sure = true};
    int score;
    if (!board_root(worker, root, &score)) score = search(worker, root);
    worker->answer = (Answer){ANSWERED, score, root->node.sure};
}
