/* The tree of the `mcts` bot. A node is a header, then three arrays with an entry for each move:
 *
 *     | Node | edges | means | spreads |
 *
 * The two that selection reads are padded to whole vectors. */
#ifndef TICTACTOE_MCTS_TREE_H
#define TICTACTOE_MCTS_TREE_H

#include "ai/mcts.h"

enum { NODE_LANES = 8, NODE_ALIGNMENT = 16, MAX_SIMULATIONS = INT32_MAX };

/* Half-points. */
enum { LOSS_POINTS, DRAW_POINTS, WIN_POINTS };

/* For the side that makes a move: PROVEN - n wins on the nth move from it, and n - PROVEN loses
 * there. So of two proofs, the higher is the better. */
enum { PROVEN = 2 * MAX_CELLS, PROVEN_DRAW = 0, UNPROVEN = 1 };

typedef struct {
    uint32_t visits, points;
    uint32_t child; /* its place in the tree, in units of NODE_ALIGNMENT; 0 for none */
    uint16_t pick;  /* the move's place in the list of moves, as play has left that here */
    int16_t proof;
} Edge;

struct Node {
    _Alignas(NODE_ALIGNMENT) uint16_t count;
    uint16_t lanes;
    uint16_t tried; /* the edges before this one have been visited */
    uint16_t open;  /* how many are unproven */
    uint32_t visits;
    uint32_t next; /* the edge to take once all have been tried */
};

static inline int node_lanes(int count) {
    return (count + NODE_LANES - 1) / NODE_LANES * NODE_LANES;
}

static inline size_t node_size(int count) {
    return sizeof(Node) + node_lanes(count) * (2 * sizeof(float)) + count * sizeof(Edge);
}

static inline Edge *node_edges(const Node *node) {
    return (Edge *)(node + 1);
}

static inline float *node_means(const Node *node) {
    return (float *)(node_edges(node) + node->count);
}

static inline float *node_spreads(const Node *node) {
    return node_means(node) + node->lanes;
}

static inline Node *edge_child(const Mcts *mcts, const Edge *edge) {
    return (Node *)&mcts->tree[(size_t)edge->child * NODE_ALIGNMENT];
}

/* Waiting longer on wide boards keeps the tree small. */
static inline uint32_t visits_to_expand(const Mcts *mcts, int moves) {
    return mcts->expand + (unsigned)moves / 16;
}

Figures mcts_figures(const Mcts *mcts, uint32_t visits);

/* The move to play: the quickest win, else the most visited that may not lose, else the slowest
 * loss. */
const Edge *node_best(const Node *node);

#endif
