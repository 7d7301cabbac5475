/* The `lines` bot: win, block, fork, avoid being forked, then the best sum over live lines. */
#ifndef TICTACTOE_TACTICS_H
#define TICTACTOE_TACTICS_H

#include "core/game.h"
#include "core/random.h"

/* The game must not be over. Ties are broken at random. */
DECLARE_KERNEL(int, tactical_move, const Game *game, Random *random);

#endif
