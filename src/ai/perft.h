/* Counting move sequences, the usual check of a move generator. */
#ifndef TICTACTOE_PERFT_H
#define TICTACTOE_PERFT_H

#include "ai/budget.h"
#include "core/game.h"

/* The sequences of exactly `depth` moves; meaningless if the budget ends up spent. */
DECLARE_KERNEL(uint64_t, perft, const Game *game, int depth, Budget *budget);

#endif
