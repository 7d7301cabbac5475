/* A gravity board as bits: column by column from the bottom up, with a guard bit on top of each so
 * that no shift carries a line from one column into the next.
 *
 *      6 13 20 27 34 41 48     guards
 *      5 12 19 26 33 40 47     upper
 *      4 11 18 25 32 39 46
 *      3 10 17 24 31 38 45     upper
 *      2  9 16 23 30 37 44
 *      1  8 15 22 29 36 43     upper
 *      0  7 14 21 28 35 42     bottom
 *
 * Pair each column's cells off from the top: the `upper` cells are those that a player gets by
 * always answering on top of the opponent's move. */
#ifndef TICTACTOE_SOLVER_COLUMNS_LAYOUT_H
#define TICTACTOE_SOLVER_COLUMNS_LAYOUT_H

#include "ai/solver/board.h"

enum {
    COLUMNS_MAX_BITS = 128,
    COLUMNS_MIN_HEIGHT = 3,
    COLUMNS_MAX_HEIGHT = 29, /* keeps every shift below 64 */
    COLUMNS_MIN_K = 3,
    COLUMNS_MAX_K = 8,
    WIDEST_VECTOR_WORDS = 8,
};

/* A column takes at least four bits. */
#define COLUMNS_WIDTH(words) (16 * (words))

/* A set of cells, repeated to fill the widest vector. */
typedef struct {
    _Alignas(64) Word words[WIDEST_VECTOR_WORDS];
} Pattern;

typedef struct {
    Pattern board, bottom, guards, upper, top;
    /* One for each column, in as many words as the board takes. */
    _Alignas(64) Word columns[2 * COLUMNS_WIDTH(2)];
    _Alignas(64) Word centrality[2 * COLUMNS_WIDTH(2)];
    int width, height, k, cells;
    bool narrow; /* a position fits a one-word table entry */

    /* The bits of each value of each four cells in turn. */
    Word places[COLUMNS_MAX_BITS / 4][16][2];
    Word root[2][2]; /* the mover's marks, and the opponent's */
    uint64_t roots;  /* how many have been set */
} Columns;

/* No kernel's Frame is larger. */
#define COLUMNS_FRAME_BYTES(words) (384 + 6 * COLUMNS_WIDTH(words) * (words) * sizeof(Word))

DECLARE_KERNEL(void, search_columns_1, Worker *worker);
DECLARE_KERNEL(void, search_columns_2, Worker *worker);
DECLARE_KERNEL(void, search_columns_1_any_k, Worker *worker);
DECLARE_KERNEL(void, search_columns_2_any_k, Worker *worker);

#endif
