#include "ai/engine/search.h"

#include "ai/engine/estimate.h"
#include "ai/engine/memo.h"
#include "ai/engine/sequences.h"

enum { MAX_HISTORY = 2048 };

/* One position in the search, and what has been found there so far. */
typedef struct {
    int alpha, beta, depth;
    bool principal;  /* the window is wide, so the line matters too */
    bool exhaustive; /* the depth covers every empty cell, so nothing may be skipped */
    bool threatened; /* the opponent is about to make a double four */
    bool improving, expects_cut;
    int tried, best_score, best_move;
    Set defences;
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

/* A block is the only move, so it costs no depth. */
static int block(Search *search, int cell, int alpha, int beta, int depth, bool expects_cut) {
    Board *board = &search->board;
    search->frames[board->ply].estimate = board->ply ? -search->frames[board->ply - 1].estimate : 0;
    enter(search, cell);
    int score = -explore(search, -beta, -alpha, depth + P(0, 2), !expects_cut);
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

/* How many moves are worth trying with so little depth left. */
static int move_limit(const Node *node) {
    int plies = (node->depth + PLY - 1) / PLY;
    return (P(1, 3) + plies * P(2, 4) / 4 + plies * plies * P(3, 2) / 8) *
           (node->improving ? P(4, 5) : 4) / 4;
}

static int reduction(const Search *search, const Node *node, int cell) {
    const Board *board = &search->board;
    uint32_t force = force_of(board, board->mover, cell);
    if (node->exhaustive || node->tried == 1 || node->depth < 2 * PLY) return 0;
    int less = logarithm(node->depth / PLY) * logarithm(node->tried) * P(5, 52) / 4096;
    if (node->principal) less -= P(6, 6);
    if (node->expects_cut) less += P(7, 5);
    if (force >= FORCE_OPEN_THREE && force < FORCE_FOUR) less -= P(8, 3);
    if (node->threatened && !set_has(node->defences.words, cell)) less += P(9, 9);
    return clamp(less, 0, node->depth - PLY - 1);
}

/* Returns whether the search of this node is over. */
static bool try_move(Search *search, Node *node, int cell) {
    Board *board = &search->board;
    node->tried++;
    int depth =
        node->depth - (node->threatened && set_has(node->defences.words, cell) ? P(10, 1) : PLY);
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
    int bonus = clamp(node->depth * P(11, 7), 0, MAX_HISTORY / 2);
    reward(search, cell, score >= node->beta ? bonus : -bonus * P(12, 2) / 8);
    return score >= node->beta;
}

static Moves list_moves(const Search *search, const Node *node) {
    const Board *board = &search->board;
    Set cells;
    if (node->threatened) {
        for (int i = 0; i < board->words; i++)
            cells.words[i] =
                node->defences.words[i] | fours_from(board, board->mover, SINGLE_FOUR, i);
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
    int limit = move_limit(node), guess = search->frames[board->ply].estimate;
    if (node->depth <= P(21, 2) * PLY && guess + P(22, 42) + node->depth * P(23, 6) < node->alpha)
        limit = P(24, 1);
    for (int cell; (cell = next_move(&moves)) != NO_CELL;) {
        if (cell == first || (board->misere && own->threat[cell] == COMPLETION)) continue;
        if (may_skip(search, node)) {
            if (node->tried >= limit && !node->threatened) return;
            bool idle_four = is_idle_four(board, cell) &&
                             !(node->threatened && set_has(node->defences.words, cell));
            if (idle_four && node->depth < P(13, 1) * PLY && board->forks_win) continue;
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

static int branch(Search *search, int alpha, int beta, int depth, bool expects_cut) {
    Board *board = &search->board;
    Frame *frame = &search->frames[board->ply];
    Node node;
    node.alpha = alpha, node.beta = beta;
    node.exhaustive = depth >= board->empty * PLY;
    node.depth = node.exhaustive ? board->empty * PLY : depth;
    node.principal = beta - alpha > 1;
    node.threatened = board->forks_win && board_count(board, opponent(board->mover), DOUBLE_FOUR);
    node.expects_cut = expects_cut;
    node.tried = 0, node.best_score = -UNBOUNDED, node.best_move = NO_CELL;

    int guess = frame->estimate = estimate(board);
    if (depth <= 0) return horizon(search, guess, beta);
    Memo memo = memo_recall(search);
    if (memo_settles(&memo, &node)) return memo.score;
    node.improving = board->ply < 2 || guess >= frame[-2].estimate;

    if (!node.principal && !node.exhaustive) {
        if (P(25, 1) && memo.bound & (memo.score > guess ? AT_LEAST : AT_MOST)) guess = memo.score;
        if (!node.threatened && beta > -DECIDED && guess - P(14, 6) - depth * P(15, 6) >= beta)
            return guess;
        if (alpha < DECIDED && guess > -DECIDED &&
            guess + P(16, 58) + depth * depth * P(17, 17) / 16 <= alpha)
            return horizon(search, guess, beta);
    }
    if (memo.bound == NO_BOUND && !node.exhaustive && board->ply > 0) {
        int plies = P(18, 1) ? chain_win(search) : NO_WIN;
        if (plies != NO_WIN && !node.principal && win_in(board, plies) >= beta) {
            memo_keep(search, (Memo){NO_CELL, win_in(board, plies), node.depth, AT_LEAST});
            return win_in(board, plies);
        }
    }
    if (memo.move == NO_CELL && !node.exhaustive && depth >= 4 * PLY) node.depth -= P(19, 1);

    if (node.threatened) find_defences(board, node.defences.words);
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
