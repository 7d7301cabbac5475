/* A move is worth what its lines are worth. Both scorers write a score for every cell, legal or
 * not. */
#ifndef TICTACTOE_SCORING_H
#define TICTACTOE_SCORING_H

#include "core/game.h"

typedef struct {
    double open, win, block, own, other;
} Weights;

#define CLASSIC_WEIGHTS ((Weights){.open = 1, .win = 70, .block = 15, .own = 2, .other = 3})

/* The classic score: every line counts, blocked or not. */
DECLARE_KERNEL(void, score_classic, const Game *game, const Weights *weights, double *scores);

/* The sum over the lines that one side can still complete, steeper the fewer marks they lack. */
DECLARE_KERNEL(void, score_live_lines, const Game *game, int64_t *scores);

#endif
