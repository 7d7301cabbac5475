#include "ai/match.h"

#include "ai/tally.h"

ALWAYS_INLINE void play_out(Game *game, const Policy *const sides[2], uint64_t seed, int words) {
    while (game->result == PLAYING && !game_is_dead(game, words)) {
        const Policy *policy = sides[game->mover];
        game_play(game, KERNEL(policy_choose)(policy, game, move_seed(policy->seed, seed, game)));
    }
}

Outcome KERNEL(match_play)(Game *game, const Policy *const sides[2], uint64_t seed) {
    if (game->words == 1)
        play_out(game, sides, seed, 1);
    else
        play_out(game, sides, seed, game->words);
    return (Outcome){game->result == X_WINS ? 2 : game->result != O_WINS,
                     digest_moves(game_history(game), game_history_length(game))};
}
