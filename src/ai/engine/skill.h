/* Playing below full strength, with a person's mistakes: looking only a little way ahead, moving at
 * a glance, and overlooking one of the opponent's lines. Whatever it sees, it plays sensibly. */
#ifndef TICTACTOE_ENGINE_SKILL_H
#define TICTACTOE_ENGINE_SKILL_H

#include "ai/engine/search.h"

/* Limits what a search that is set up for `game` can see on this move. Returns how many plies it
 * may look ahead, which is 0 for a glance. */
int skill_handicap(Search *search, const Game *game, double skill, Random *random);

#endif
