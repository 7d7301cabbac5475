/* A board is a way to hold positions for the search. Each kind suits some rules; all give the same
 * answers. */
#ifndef TICTACTOE_SOLVER_BOARD_H
#define TICTACTOE_SOLVER_BOARD_H

#include "ai/solver/worker.h"

/* How to search the positions that a layout covers. */
typedef struct {
    Search *search;
    int entry_words;
    /* Whether it understands a Question's `effort` and `relaxed`, and may find a slow win long
     * before it can rule out a quicker one. */
    bool tactical;
} Plan;

typedef struct {
    size_t (*layout_size)(const Rules *rules);
    size_t (*space_size)(const Rules *rules); /* for each worker */
    /* Whether the layout suits this game, and so also every game that follows from it. */
    bool (*covers)(const void *layout, const Game *game);
    Plan (*lay_out)(void *layout, const Game *game);
    /* Makes a game that it covers the one that questions are about. */
    void (*set_root)(void *layout, const Game *game);
} Board;

/* Gravity boards of up to 128 bits on which a line wins, as shifting bit patterns. */
extern const Board COLUMNS;
bool columns_suit(const Rules *rules);

/* Any rules, as lists of lines. */
extern const Board LINES;

#endif
