#include "ai/perft.h"

static uint64_t count_sequences(Game *game, int depth, Budget *budget) {
    Set legal;
    game_legal(game, legal.words, game->words);
    if (depth == 1) return set_count(legal.words, game->words);
    uint64_t total = 0;
    if (budget_spend(budget, 1)) return 0;
    FOR_EACH_CELL (cell, legal.words, game->words) {
        if (game_play(game, cell) == PLAYING) total += count_sequences(game, depth - 1, budget);
        game_undo(game);
    }
    return total;
}

uint64_t KERNEL(perft)(const Game *game, int depth, Budget *budget) {
    if (depth == 0) return 1;
    if (depth > game->rules->cells - game->ply) return 0;
    GameSpace space;
    return count_sequences(game_copy(&space.game, game), depth, budget);
}
