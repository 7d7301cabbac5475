/* The `mcts` bot: UCT with one random game for each simulation. Wins, losses and draws that the
 * tree proves are backed up with their distances, and never sampled again. */
#ifndef TICTACTOE_MCTS_H
#define TICTACTOE_MCTS_H

#include "ai/thinker.h"

#define MAX_EXPLORATION 10
#define DEFAULT_EXPLORATION 0.7

typedef struct {
    float exploration;
    size_t bytes; /* of `tree`; once they are used, simulations go on but the tree stops growing */
    _Alignas(64) char tree[];
} Mcts;

/* The bytes of a thinker for so many simulations a move, with at most `limit` for its tree. */
size_t mcts_size(const Rules *rules, uint64_t simulations, size_t limit);

Mcts *mcts_start(void *block, size_t size, double exploration);

Choose mcts_choose;

typedef struct Node Node;

/* Runs simulations until the budget ends or the root is proven, keeping choice->cell up to date. */
DECLARE_KERNEL(const Node *, mcts_grow, Mcts *mcts, const Game *game, uint64_t seed, Budget *budget,
               Choice *choice);

#endif
