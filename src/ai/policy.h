/* The bots that answer at once: `random`, `classic` and `lines`. */
#ifndef TICTACTOE_POLICY_H
#define TICTACTOE_POLICY_H

#include "ai/scoring.h"
#include "core/random.h"

typedef enum { POLICY_RANDOM, POLICY_CLASSIC, POLICY_LINES } PolicyKind;

typedef struct {
    PolicyKind kind;
    uint64_t seed;   /* the bot's `seed` option, or 0 */
    Weights weights; /* classic's */
} Policy;

/* The seed of one move in a seeded game. Nothing else goes into it, so a game is the same whoever
 * referees it, and wherever. */
static inline uint64_t move_seed(uint64_t bot_seed, uint64_t game_seed, const Game *game) {
    return random_seed(game_seed, bot_seed * (MAX_CELLS + 1) + game->ply);
}

/* The cell to play; the game must not be over. Another kernel may call KERNEL(policy_choose). */
DECLARE_KERNEL(int, policy_choose, const Policy *policy, const Game *game, uint64_t seed);

static inline int policy_choose(const Policy *policy, const Game *game, uint64_t seed) {
    return PICK_KERNEL(game->rules->cpu, policy_choose)(policy, game, seed);
}

#endif
