/* Exact answers for the `search` bot, from the solver. */
#ifndef TICTACTOE_ENGINE_ENDGAME_H
#define TICTACTOE_ENGINE_ENDGAME_H

#include "ai/solver/solver.h"
#include "ai/thinker.h"

/* Proves the result with a share of the budget, and then the distance with the rest. The move in
 * `choice` stays where it is as good as any, since of two drawing moves the search's sets more
 * traps. Returns false, with the choice untouched, if the result is beyond that share. */
bool endgame_settle(Solver *solver, const Game *game, uint64_t seed, Budget *budget, double share,
                    Choice *choice);

#endif
