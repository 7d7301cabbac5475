/* Games between two instant bots, without a word to Lua. Seed for seed, they are the games that
 * ttt.play gives. */
#ifndef TICTACTOE_MATCH_H
#define TICTACTOE_MATCH_H

#include "ai/policy.h"

typedef struct {
    uint32_t x_score; /* in half points */
    uint64_t digest;  /* of the moves, for the tally */
} Outcome;

/* Plays on from the game's position until it is won or dead. */
DECLARE_KERNEL(Outcome, match_play, Game *game, const Policy *const sides[2], uint64_t seed);

#endif
