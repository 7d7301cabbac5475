#include "ai/engine/search.h"

#include "ai/engine/estimate.h"
#include "ai/engine/memo.h"
#include "ai/engine/sequences.h"

/* One position in the search, and what has been found there so far. */
typedef struct {
    int alpha, beta, depth;
    bool principal;  /* the window is wide, so the line matters too */
    bool exhaustive; /* the depth covers every empty cell, so nothing may be skipped */
    bool threatened; /* the opponent is about to make a double four */
    bool improving;  /* the estimate is no worse than on this side's last turn */
    bool expects_cut;
    int tried, best_score, best_move;
    Word *defences; /* when threatened */
} Node;

static int explore(Search *search, int alpha, int beta, int depth, bool expects_cut);

static int win_in(const Board *board, int plies) {
    return WIN - board->ply - plies;
}

/* Sixteen times the base-2 logarithm, drawn straight between powers of two. */
static int logarithm(int value) {
    int whole = 31 - __builtin_clz(value);
    return 16 * (whole - 1) + (value << 4 >> whole);
}

static void record_line(Search *search, int cell, int score, bool continues) {
    Frame *frame = &search->frames[search->board.ply];
    const Variation *rest = &frame[1].best;
    frame->best.cells[0] = (uint16_t)cell;
    frame->best.length = 1 + (continues ? rest->length : 0);
    if (continues) memcpy(&frame->best.cells[1], rest->cells, rest->length * sizeof *rest->cells);
    if (search->board.ply == 0) search->root_score = score;
}

static int end_with(Search *search, int cell, int score) {
    record_line(search, cell, score, false);
    return score;
}

static void enter(Search *search, int cell) {
    Board *board = &search->board;
    table_prefetch(&search->table, board->key ^ mark_key(cell, board->mover), SEARCH_TABLE_WORDS);
    board_play(board, cell);
}

/* The only move that does not lose at once. */
static int block(Search *search, int cell, int alpha, int beta, int depth, bool expects_cut) {
    Board *board = &search->board;
    search->frames[board->ply].estimate = board->ply ? -search->frames[board->ply - 1].estimate : 0;
    enter(search, cell);
    int score = -explore(search, -beta, -alpha, depth + BLOCK_GAIN, !expects_cut);
    board_undo(board, cell);
    if (!search->budget->spent) record_line(search, cell, score, true);
    return score;
}

static int horizon(Search *search, int guess, int beta) {
    int plies = guess >= beta ? NO_WIN : chain_win(search);
    return plies == NO_WIN ? guess : win_in(&search->board, plies);
}

static void reward(Search *search, int cell, int bonus) {
    int32_t *history = &search->history[search->board.mover][cell];
    *history += bonus - *history * (bonus < 0 ? -bonus : bonus) / MAX_HISTORY;
}

static bool defends(const Node *node, int cell) {
    return node->threatened && set_has(node->defences, cell);
}

static int reduction(const Search *search, const Node *node, int cell) {
    const Board *board = &search->board;
    uint32_t force = force_of(board, board->mover, cell);
    if (node->exhaustive || node->tried == 1 || node->depth < 2 * PLY) return 0;
    int less = logarithm(node->depth / PLY) * logarithm(node->tried) * LATENESS / 4096;
    if (node->principal) less -= PRINCIPAL_RELIEF;
    if (node->expects_cut) less += CUT_PENALTY;
    if (force >= FORCE_OPEN_THREE && force < FORCE_FOUR) less -= THREE_RELIEF;
    if (node->threatened && !defends(node, cell)) less += DELAY_PENALTY;
    return clamp(less, 0, node->depth - PLY - 1);
}

/* Returns whether the search of this node is over. */
static bool try_move(Search *search, Node *node, int cell) {
    Board *board = &search->board;
    node->tried++;
    int depth = node->depth - (defends(node, cell) ? DEFENCE_COST : PLY);
    int less = reduction(search, node, cell), alpha = node->alpha, score = alpha + 1;

    enter(search, cell);
    if (less > 0) score = -explore(search, -alpha - 1, -alpha, depth - less, true);
    if (score > alpha && (!node->principal || node->tried > 1))
        score = -explore(search, -alpha - 1, -alpha, depth, !node->expects_cut);
    if (node->principal && score > alpha && (node->tried == 1 || score < node->beta))
        score = -explore(search, -node->beta, -alpha, depth, false);
    board_undo(board, cell);
    if (search->budget->spent) {
        /* A move that is not yet refuted is better than all those that are. */
        if (board->ply == 0 && node->tried > 1 && node->best_score <= -DECIDED)
            end_with(search, cell, 1 - DECIDED);
        return true;
    }

    if (score > node->best_score) node->best_score = score;
    if (score > alpha) {
        node->alpha = score;
        node->best_move = cell;
        if (node->principal) record_line(search, cell, score, true);
    }
    int bonus = clamp(node->depth * HISTORY_BONUS, 0, MAX_HISTORY / 2);
    reward(search, cell, score >= node->beta ? bonus : -bonus / 4);
    return score >= node->beta;
}

static Moves list_moves(const Search *search, const Node *node) {
    const Board *board = &search->board;
    Set cells;
    if (node->threatened) {
        for (int i = 0; i < board->words; i++)
            cells.words[i] = node->defences[i] | fours_from(board, board->mover, SINGLE_FOUR, i);
        return moves_among(search, cells.words);
    }
    return all_moves(search);
}

/* A loss is never claimed while a move is left untried. */
static bool may_skip(const Search *search, const Node *node) {
    return !node->exhaustive && search->board.ply > 0 && node->best_score > -DECIDED;
}

static void try_moves(Search *search, Node *node, int first) {
    const Board *board = &search->board;
    const Threats *own = &board->sides[board->mover];
    if (first != NO_CELL && board->playable[first] && try_move(search, node, first)) return;

    Moves moves = list_moves(search, node);
    bool last_chance =
        node->depth <= LAST_CHANCE_DEPTH &&
        search->frames[board->ply].estimate + last_chance_deficit(node->depth) < node->alpha;
    int limit = last_chance ? 1 : move_limit(node->depth, node->improving);
    for (int cell = next_move(&moves); cell != NO_CELL; cell = next_move(&moves)) {
        if (cell == first || (board->misere && own->threat[cell] == COMPLETION)) continue;
        if (may_skip(search, node)) {
            if (node->tried >= limit && !node->threatened) return;
            if (node->depth < PLY && board->forks_win && is_idle_four(board, cell) &&
                !defends(node, cell))
                continue;
        }
        if (try_move(search, node, cell)) return;
    }
}

/* The score when every move was ruled out untried. */
static int give_up(Search *search) {
    Board *board = &search->board;
    if (board->misere)
        return end_with(search, set_next(board->legal.words, board->words, 0), -win_in(board, 1));
    return end_with(search, board_find(board, opponent(board->mover), DOUBLE_FOUR),
                    -win_in(board, 4));
}

static bool memo_settles(const Memo *memo, const Node *node) {
    bool decided = memo->score >= DECIDED || memo->score <= -DECIDED;
    if (node->principal || (memo->depth < node->depth && (node->exhaustive || !decided)))
        return false;
    return memo->bound & (memo->score >= node->beta ? AT_LEAST : AT_MOST);
}

/* Whether the position is so far outside the window that its moves need not be tried. */
static bool is_foregone(Search *search, const Node *node, const Memo *memo, int *score) {
    int guess = search->frames[search->board.ply].estimate;
    if (node->principal || node->exhaustive) return false;
    if (memo->bound & (memo->score > guess ? AT_LEAST : AT_MOST)) guess = memo->score;
    *score = guess;
    if (!node->threatened && node->beta > -DECIDED && guess - safe_lead(node->depth) >= node->beta)
        return true;
    if (node->alpha < DECIDED && guess > -DECIDED &&
        guess + hopeless_deficit(node->depth) <= node->alpha) {
        *score = horizon(search, guess, node->beta);
        return true;
    }
    int plies = memo->bound == NO_BOUND ? chain_win(search) : NO_WIN;
    *score = win_in(&search->board, plies);
    if (plies == NO_WIN || *score < node->beta) return false;
    memo_keep(search, (Memo){NO_CELL, *score, node->depth, AT_LEAST});
    return true;
}

/* A position with a choice of moves. */
static int branch(Search *search, int alpha, int beta, int depth, bool expects_cut) {
    Board *board = &search->board;
    Frame *frame = &search->frames[board->ply];
    bool threatened = board->forks_win && board_count(board, opponent(board->mover), DOUBLE_FOUR);
    frame->estimate = estimate(board);
    /* An estimate means little until an open three has been answered. */
    if (depth <= (threatened ? -PLY : 0)) return horizon(search, frame->estimate, beta);

    Set defences;
    Node node = {
        .alpha = alpha,
        .beta = beta,
        .depth = clamp(depth, 1, board->empty * PLY),
        .principal = beta - alpha > 1,
        .exhaustive = depth >= board->empty * PLY,
        .threatened = threatened,
        .improving = board->ply < 2 || frame->estimate >= frame[-2].estimate,
        .expects_cut = expects_cut,
        .best_score = -UNBOUNDED,
        .best_move = NO_CELL,
        .defences = defences.words,
    };
    Memo memo = memo_recall(search);
    if (memo_settles(&memo, &node)) return memo.score;
    int score;
    if (is_foregone(search, &node, &memo, &score)) return score;

    if (threatened) find_defences(board, node.defences);
    try_moves(search, &node, memo.move);
    if (search->budget->spent) return 0;
    if (node.tried == 0) return give_up(search);

    Bound bound = node.best_score >= beta ? AT_LEAST : node.best_score > alpha ? EXACTLY : AT_MOST;
    memo_keep(search, (Memo){bound == AT_MOST ? memo.move : node.best_move, node.best_score,
                             node.depth, bound});
    return node.best_score;
}

static int explore(Search *search, int alpha, int beta, int depth, bool expects_cut) {
    Board *board = &search->board;
    Side side = board->mover;
    search->frames[board->ply].best.length = 0;
    if (budget_spend(search->budget, 1) || board->empty == 0) return 0;
    if (board->ply >= MAX_PLY) return estimate(board);

    if (!board->misere) {
        if (board_count(board, side, COMPLETION))
            return end_with(search, board_find(board, side, COMPLETION), win_in(board, 1));
        int threats = board_count(board, opponent(side), COMPLETION);
        if (threats > 0) {
            int cell = board_find(board, opponent(side), COMPLETION);
            if (threats > 1) return end_with(search, cell, -win_in(board, 2));
            return block(search, cell, alpha, beta, depth, expects_cut);
        }
        Win fork = fork_win(board);
        if (fork.plies != NO_WIN) return end_with(search, fork.cell, win_in(board, fork.plies));
    }
    /* Nothing here can beat a quicker win that is already in hand. */
    if (win_in(board, 2) <= alpha) return win_in(board, 2);
    if (-win_in(board, 1) >= beta) return -win_in(board, 1);
    return branch(search, alpha, beta, depth, expects_cut);
}

int KERNEL(search_root)(Search *search, int depth, int alpha, int beta) {
    return explore(search, alpha, beta, depth * PLY, false);
}

int KERNEL(search_glance)(Search *search) {
    const Board *board = &search->board;
    Side side = board->mover, other = opponent(side);
    if (!board->misere && board_count(board, side, COMPLETION))
        return board_find(board, side, COMPLETION);
    if (!board->misere && board_count(board, other, COMPLETION))
        return board_find(board, other, COMPLETION);
    Moves moves = all_moves(search);
    int best = next_move(&moves);
    for (int cell = best; cell != NO_CELL; cell = next_move(&moves))
        if (board->sides[side].threat[cell] != COMPLETION) return cell;
    return best;
}
