/* Uniformly random games to the end. */
#ifndef TICTACTOE_PLAYOUT_H
#define TICTACTOE_PLAYOUT_H

#include "core/game.h"
#include "core/random.h"

/* Plays `count` continuations of a game, and adds each to totals[X_WINS, O_WINS or DRAWN]. */
DECLARE_KERNEL(void, playouts, const Game *game, Random *random, int count, uint64_t totals[3]);

/* The same for a game in progress on a small board; quicker once `count` is in the thousands. */
enum { MAX_SLICED_CELLS = 32, MIN_SLICED_COUNT = 2048 };
DECLARE_KERNEL(void, sliced_playouts, const Game *game, Random *random, int count,
               uint64_t totals[3]);

#endif
