/* The `mcts` bot: UCT with one random game for each simulation. Wins, losses and draws that the
 * tree proves are backed up with their distances, and never sampled again. */
#ifndef TICTACTOE_MCTS_H
#define TICTACTOE_MCTS_H

#include "ai/thinker.h"

enum { MAX_EXPLORATION = 10, MAX_EXPAND = 1000, DEFAULT_EXPAND = 1 };
static const double DEFAULT_EXPLORATION = 0.7;

enum { TABULATED_VISITS = 1024 };

/* What selection needs of a count of visits. */
typedef struct {
    float per_point; /* 1 / the most points there could be */
    float spread;    /* 1 / sqrt(visits) */
    float urge;      /* exploration * sqrt(ln visits) */
} Figures;

typedef struct {
    Figures figures[TABULATED_VISITS];
    float exploration;
    uint32_t expand; /* visits to a leaf before it gets a node */
    size_t bytes; /* of `tree`; once they are used, simulations go on but the tree stops growing */
    _Alignas(64) char tree[];
} Mcts;

/* The bytes of a thinker for so many simulations a move, with at most `limit` for its tree. */
size_t mcts_size(const Rules *rules, uint64_t simulations, size_t limit);

Mcts *mcts_start(void *block, size_t size, double exploration, int expand);

Choose mcts_choose;

typedef struct Node Node;

/* Runs simulations until the budget ends or the root is proven, keeping choice->cell up to date. */
DECLARE_KERNEL(const Node *, mcts_grow, Mcts *mcts, const Game *game, uint64_t seed, Budget *budget,
               Choice *choice);

#endif
