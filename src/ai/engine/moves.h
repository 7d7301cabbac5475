/* The moves of a position, best first. A move's rank is its appeal above its cell, so the next
 * move is the highest rank below the last: one pass of vector instructions, and no sorting. */
#ifndef TICTACTOE_ENGINE_MOVES_H
#define TICTACTOE_ENGINE_MOVES_H

#include "ai/engine/search.h"

enum { CELL_BITS = 10, MAX_APPEAL = (1 << 19) - 1 };

typedef struct {
    int32_t *ranks; /* 0 is no move */
    int count;      /* a multiple of CELL_LANES */
    int32_t last;
} Moves;

ALWAYS_INLINE int32_t clamp(int32_t value, int32_t low, int32_t high) {
    value = value < low ? low : value;
    return value > high ? high : value;
}

/* `side` is the one to move; pass a constant to let a loop use vectors. */
ALWAYS_INLINE int32_t appeal_of(const Search *search, Side side, int cell, int32_t sign) {
    const Board *board = &search->board;
    int32_t own = cross_of(board, side, cell), other = cross_of(board, opponent(side), cell);
    int32_t crossing = own * own * board->weights.of[FEATURE_CROSSING][ROLE_ATTACK] +
                       other * other * board->weights.of[FEATURE_CROSSING][ROLE_DEFEND];
    return sign * (appeal_to(board, side, cell) + crossing / CROSSING_SCALE) +
           search->history[side][cell] / HISTORY_SCALE;
}

ALWAYS_INLINE int32_t rank_of(int32_t appeal, int cell) {
    return (clamp(appeal, -MAX_APPEAL, MAX_APPEAL) + MAX_APPEAL + 1) << CELL_BITS | cell;
}

static inline int32_t threat_appeal(const Board *board, int cell) {
    Threat own = board->sides[board->mover].threat[cell],
           other = board->sides[board->mover ^ 1].threat[cell];
    return board->weights.of[THREAT(own)][ROLE_ATTACK] +
           board->weights.of[THREAT(other)][ROLE_DEFEND];
}

static inline int32_t full_rank(const Search *search, int cell) {
    const Board *board = &search->board;
    if (board->misere) return rank_of(appeal_of(search, board->mover, cell, -1), cell);
    return rank_of(appeal_of(search, board->mover, cell, 1) + threat_appeal(board, cell), cell);
}

static inline Moves moves_start(const Search *search) {
    return (Moves){&search->ranks[(size_t)search->board.ply * search->board.lanes], 0, INT32_MAX};
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `cell` is a name to declare */
#define FOR_EACH_BIT(cell, word, index)                                                            \
    for (Word cell##_rest = (word), cell;                                                          \
         cell##_rest && (cell = (index)*64 + __builtin_ctzll(cell##_rest), true);                  \
         cell##_rest &= cell##_rest - 1)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline Moves moves_among(const Search *search, const Word *cells) {
    Moves moves = moves_start(search);
    for (int i = 0; i < search->board.words; i++)
        FOR_EACH_BIT (cell, cells[i], i) moves.ranks[moves.count++] = full_rank(search, (int)cell);
    while (moves.count % CELL_LANES) moves.ranks[moves.count++] = 0;
    return moves;
}

ALWAYS_INLINE void rank_cells(const Search *restrict search, Side side, int32_t *restrict ranks) {
    const Board *board = &search->board;
    int32_t sign = board->misere ? -1 : 1;
    for (int cell = 0, lanes = board->lanes & -CELL_LANES; cell < lanes; cell++)
        ranks[cell] = rank_of(appeal_of(search, side, cell, sign), cell) & board->playable[cell];
}

static inline Moves all_moves(const Search *search) {
    const Board *board = &search->board;
    if (board->gravity) return moves_among(search, board->legal.words);
    Moves moves = moves_start(search);
    moves.count = board->lanes;
    if (board->mover == SIDE_X)
        rank_cells(search, SIDE_X, moves.ranks);
    else
        rank_cells(search, SIDE_O, moves.ranks);

    for (int i = 0; i < board->words && !board->misere; i++) {
        Word threats = 0;
        for (int threat = DOUBLE_THREE; threat < COMPLETION; threat++)
            threats |= board->sides[SIDE_X].with_threat[threat].words[i] |
                       board->sides[SIDE_O].with_threat[threat].words[i];
        FOR_EACH_BIT (cell, threats, i) moves.ranks[cell] = full_rank(search, (int)cell);
    }
    return moves;
}

/* NO_CELL when none is left. */
static inline int next_move(Moves *moves) {
    int32_t best = 0, last = moves->last;
    for (int i = 0, count = moves->count & -CELL_LANES; i < count; i++) {
        int32_t rank = moves->ranks[i] & -(int32_t)(moves->ranks[i] < last);
        best = rank > best ? rank : best;
    }
    moves->last = best;
    return best ? best % (1 << CELL_BITS) : NO_CELL;
}

/* The cells in word `i` where `side` makes a four of at least this strength. */
static inline Word fours_from(const Board *board, Side side, Threat weakest, int i) {
    Word cells = 0;
    for (Threat threat = weakest; threat <= DOUBLE_FOUR; threat++)
        cells |= board->sides[side].with_threat[threat].words[i];
    return cells & board->legal.words[i];
}

/* Writes the cells that might spoil every double four of the opponent's. To spoil one, a mark must
 * take its cell, or a cell that would complete one of its fours: there the opponent has a four on
 * the same track. */
static inline void find_defences(const Board *board, Word *defences) {
    Side attacker = opponent(board->mover);
    const Word *forks = board->sides[attacker].with_threat[DOUBLE_FOUR].words;
    for (int i = 0; i < board->words; i++) defences[i] = ~0ULL;
    FOR_EACH_CELL (fork, forks, board->words) {
        Set spoilers = {0};
        FOR_EACH_SPAN (span, &board->tracks, fork) {
            if (pattern_at(board, span->own, attacker) < FOUR) continue;
            for (uint32_t slot = span->first; slot < span->first + span->length; slot++) {
                int cell = board->tracks.cells[slot];
                spoilers.words[cell / 64] |= (Word)(pattern_at(board, slot, attacker) >= FOUR)
                                             << cell % 64;
            }
        }
        for (int i = 0; i < board->words; i++) defences[i] &= spoilers.words[i];
    }
}

#endif
