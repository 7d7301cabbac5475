#include "ai/policy.h"

#include "ai/tactics.h"

ALWAYS_INLINE int choose(const Policy *policy, const Game *game, Random random, int words) {
    Set legal;
    game_legal(game, legal.words, words);
    if (policy->kind == POLICY_RANDOM) return random_member(&random, legal.words, words);
    double scores[MAX_CELLS];
    KERNEL(score_classic)(game, &policy->weights, scores);
    int best = set_next(legal.words, words, 0);
    double highest = scores[best];
    FOR_EACH_CELL (cell, legal.words, words) {
        if (scores[cell] > highest) best = cell, highest = scores[cell];
    }
    return best;
}

int KERNEL(policy_choose)(const Policy *policy, const Game *game, uint64_t seed) {
    Random random = {seed};
    if (policy->kind == POLICY_LINES) return KERNEL(tactical_move)(game, &random);
    if (game->words == 1) return choose(policy, game, random, 1);
    return choose(policy, game, random, game->words);
}
