/* The board for search.h that suits any rules.
 *
 * Each position is cut down to the lines that can affect the question, so an attacker's failure is
 * known only for that deadline, and always scores just short of the target. */
#include "ai/solver/lines/chase.h"
#include "ai/solver/lines/moves.h"
#include "ai/solver/lines/pairing.h"

#define BOARD_RECALLS_AHEAD false

enum { ENTRY_WORDS = 1 + 3 * WORDS }; /* the head, the key and the zone */

ALWAYS_INLINE void board_start(Worker *worker) {
    lines_ready_space(worker);
}

ALWAYS_INLINE Frame *board_frames(const Worker *worker) {
    return ((const Space *)worker->space)->frames;
}

ALWAYS_INLINE bool attacker_fails(const Frame *frame, int score) {
    return (score >= frame->node.target) == (frame->mover == DEFENDER);
}

/* Positions with different numbers of marks can share a key, so the table counts plies from the
 * position. A win too slow for the board at hand becomes the slowest there is. */
ALWAYS_INLINE int shift_score(int score, int plies) {
    const int size = (score > 0 ? score : -score) + plies;
    return ((score > 0) - (score < 0)) * (size > 1 ? size : 1);
}

SEARCH_STEP bool board_recall(const Worker *worker, Frame *frame, int *score) {
    Node *node = &frame->node;
    Cells body[3] = {frame->key[0], frame->key[1], NO_CELLS};
    const uint64_t head = table_get_wide(&worker->table, node->hash, WIDE_PAYLOAD_BITS, ENTRY_WORDS,
                                         (uint64_t *)body, 2 * WORDS, worker->shared);
    *score = shift_score(memo_score(head, WIDE_SCORE_BITS), -node->ply);
    if (!memo_answers(head, *score, node->target) || memo_effort(head) < node->effort) return false;
    if (attacker_fails(frame, *score)) *score = frame->failure;
    node->sure = memo_effort(head) == FULL_EFFORT;
    frame->zone = body[2];
    return true;
}

SEARCH_STEP void board_remember(Worker *worker, Frame *frame, int score, uint64_t nodes) {
    Node *node = &frame->node;
    node->sure |= !attacker_fails(frame, score);
    /* A move stays outranked only while the better one stays empty. */
    for (int i = 0; i < frame->outranked; i++) {
        const uint32_t move = node->moves[node->count + i];
        if (has(&frame->candidates, move_name(move))) frame->zone |= only(move_order(move));
    }
    if (!node->table) return;
    const uint64_t payload =
        memo_pack(shift_score(score, node->ply), WIDE_SCORE_BITS, score >= node->target, nodes) |
        (uint64_t)(node->sure ? FULL_EFFORT : node->effort) << MEMO_EFFORT_AT;
    const Cells body[3] = {frame->key[0], frame->key[1], frame->zone};
    worker->filled += table_put_wide(&worker->table, node->hash, payload, WIDE_PAYLOAD_BITS,
                                     ENTRY_WORDS, (const uint64_t *)body, worker->shared);
}

/* Below full effort the search spends like a proof-number search. The attacker pays for a move by
 * how unlikely it is, and then by how many defences it leaves. */
ALWAYS_INLINE int price_of_move(int rank) {
    return 1 + 2 * (31 - __builtin_clz((unsigned)rank + 1));
}

ALWAYS_INLINE int price_of_defences(int count) {
    return 31 - __builtin_clz((unsigned)(count * count) | 1);
}

/* Strikes from `defences` those that lose to a sequence of threats, and returns the best score
 * among them. In a narrow search, also charges for the rest. */
static int sift_defences(Worker *worker, Frame *frame, Cells *defences) {
    Cells zone;
    int longest = chase_win(worker, frame, ATTACKER, NO_CELL, &zone);
    if (longest) *defences &= zone;
    if (frame->node.effort < FULL_EFFORT) {
        /* A block was not the attacker's choice. */
        const bool charged = frame == board_frames(worker) || frame[-1].node.table;
        int count = longest ? 0 : size_of(*defences);
        for (Cells untried = when(longest, *defences); some(untried); untried &= *defences) {
            if (charged && price_of_defences(count) > frame->spare) break;
            const int cell = lowest(untried),
                      taken = chase_win(worker, frame, ATTACKER, cell, &zone);
            untried ^= only(cell);
            count += !taken;
            if (!taken) continue;
            longest = taken > longest ? taken : longest;
            *defences ^= only(cell);
            /* What wins after this move and one outside the zone also wins after the latter alone.
             */
            if (is_plain(worker->layout)) *defences &= zone;
        }
        if (charged) frame->spare -= price_of_defences(count);
    }
    return longest ? win_score(worker, frame, 2 * longest) : LOWEST_SCORE;
}

ALWAYS_INLINE int give_up(Frame *frame) {
    frame->node.sure = false;
    return frame->failure;
}

NEVER_INLINE int board_expand(Worker *worker, Frame *frame) {
    const Lines *layout = worker->layout;
    Space *space = worker->space;
    Node *node = &frame->node;
    node->count = frame->outranked = 0;
    frame->spare = node->effort;
    if (!node->table) {
        node->moves[node->count++] = make_move(lowest(frame->candidates), 0);
        return LOWEST_SCORE;
    }
    const Role goal = goal_of(layout);
    int best = LOWEST_SCORE;
    Cells wanted = frame->candidates, zone;
    if (!layout->gravity && !layout->misere) {
        const int taken = chase_win(worker, frame, frame->mover, NO_CELL, &zone);
        if (taken)
            return frame->mover == ATTACKER ? win_score(worker, frame, 2 * taken - 1)
                                            : frame->failure;
        if (frame->mover == DEFENDER) best = sift_defences(worker, frame, &wanted);
    }
    if (frame->spare < (frame->mover == ATTACKER ? price_of_move(0) : 0)) return give_up(frame);
    if (frame->mover == ATTACKER && !layout->gravity && node->effort == FULL_EFFORT &&
        find_pairing(space, goal, frame->live[goal], &frame->zone))
        return frame->failure;
    list_moves(worker, frame, wanted);
    return best;
}

SEARCH_STEP Turn board_enter(Worker *worker, Frame *frame, int cell, int rank, Frame *child) {
    const Lines *layout = worker->layout;
    Node *node = &frame->node;
    const bool paying = node->effort < FULL_EFFORT && frame->mover == ATTACKER && node->table;
    const int effort = frame->spare - (paying ? price_of_move(rank) : 0);
    if (effort < 0) {
        node->sure = false;
        node->count = rank;
    }
    if (effort < 0 || !has(&frame->candidates, cell)) return NO_TURN;
    child->node = (Node){.moves = node->moves + node->count + frame->outranked,
                         .ply = node->ply + 1,
                         .effort = effort};
    child->mover = !frame->mover;
    for (Role role = ATTACKER; role <= DEFENDER; role++) {
        child->live[role] = frame->live[role];
        child->marks[role] = frame->marks[role] | when(role == frame->mover, only(cell));
    }
    child->empty = frame->empty ^ only(cell);
    child->playable = frame->playable ^ only(cell);
    if (layout->gravity && layout->cell_above[cell] != NO_CELL)
        child->playable |= only(layout->cell_above[cell]);
    return OTHER_TURN;
}

/* In the relaxed game, a defence that holds after one attacking move also holds after any move
 * outside its zone, so those need no search. */
SEARCH_STEP void board_leave(Worker *worker, Frame *frame, int cell, Frame *child, bool reached) {
    const bool attacking = frame->mover == ATTACKER;
    if (attacking && reached && frame->node.table && cell != frame->killers[0]) {
        frame->killers[1] = frame->killers[0];
        frame->killers[0] = cell;
    }
    if (attacking == reached) return;
    frame->node.sure &= child->node.sure;
    if (!worker->question.relaxed || !child->node.sure) return;
    const Cells zone = child->zone | child->paired;
    frame->zone |= zone | when(!attacking, only(cell));
    frame->candidates &= zone;
}

static bool board_root(Worker *worker, Frame *root, int *score) {
    (void)score;
    const Lines *layout = worker->layout;
    const Game *game = worker->game;
    const Space *space = worker->space;
    root->node.moves = space->moves;
    root->node.ply = game->ply;
    for (int i = 0; i <= game->rules->cells - game->ply; i++)
        root[i].killers[0] = root[i].killers[1] = NO_CELL;
    root->mover = game->mover != space->attacker;
    root->live[ATTACKER] = space->lines[ATTACKER]->count;
    root->live[DEFENDER] = worker->question.relaxed ? 0 : space->lines[DEFENDER]->count;
    for (Role role = ATTACKER; role <= DEFENDER; role++)
        memcpy(&root->marks[role], &layout->marks[space->attacker ^ role], sizeof(Cells));
    memcpy(&root->empty, &layout->empty, sizeof(Cells));
    memcpy(&root->playable, &layout->playable, sizeof(Cells));
    return false;
}
