#include <math.h>

#include "ai/mcts_tree.h"
#include "ai/rollout.h"

enum { BYTES_PER_SIMULATION = 448, MAX_TREE_BYTES_LOG = 35 };

size_t mcts_size(const Rules *rules, uint64_t simulations, size_t limit) {
    if (limit > 1ULL << MAX_TREE_BYTES_LOG) limit = 1ULL << MAX_TREE_BYTES_LOG;
    size_t bytes =
        simulations < limit / BYTES_PER_SIMULATION ? simulations * BYTES_PER_SIMULATION : limit;
    return sizeof(Mcts) + node_size(rules->cells) + bytes;
}

/* Straight between powers of two: near enough, and the same on every processor. */
static float rough_log(uint32_t count) {
    union {
        float value;
        int32_t bits;
    } number = {(float)count};
    return (float)(number.bits - (127 << 23)) * (float)(M_LN2 / (1 << 23));
}

/* Square roots, like divisions, are exactly rounded everywhere. */
Figures mcts_figures(const Mcts *mcts, uint32_t visits) {
    float share = 1 / (float)visits;
    return (Figures){share / WIN_POINTS, sqrtf(share),
                     mcts->exploration * sqrtf(rough_log(visits))};
}

Mcts *mcts_start(void *block, size_t size, double exploration, int expand) {
    Mcts *mcts = block;
    mcts->exploration = (float)exploration;
    mcts->expand = expand;
    mcts->bytes = size - sizeof *mcts;
    for (int visits = 1; visits < TABULATED_VISITS; visits++)
        mcts->figures[visits] = mcts_figures(mcts, visits);
    return mcts;
}

static int64_t merit(const Edge *edge) {
    if (edge->proof == UNPROVEN || edge->proof == PROVEN_DRAW) return edge->visits;
    return edge->proof * (int64_t)MAX_SIMULATIONS;
}

const Edge *node_best(const Node *node) {
    const Edge *edges = node_edges(node), *best = edges;
    for (const Edge *edge = edges; edge < edges + node->count; edge++)
        if (merit(edge) > merit(best)) best = edge;
    return best;
}

static void trace_line(const Mcts *mcts, const Node *node, const Game *game, Choice *choice) {
    const Shape *shape = &game->rules->shape;
    int moves[MAX_CELLS], left = list_moves(game, moves);
    for (choice->length = 0; choice->length < MAX_CHOICE_LINE;) {
        const Edge *best = node_best(node);
        int cell =
            take_move(moves, &left, best->pick, shape->width, (Method){.gravity = shape->gravity});
        choice->line[choice->length++] = (uint16_t)cell;
        if (!best->child) break;
        node = edge_child(mcts, best);
    }
}

void mcts_choose(void *thinker, const Game *game, uint64_t seed, Budget *budget, Choice *choice) {
    const Node *root =
        PICK_KERNEL(game->rules->cpu, mcts_grow)(thinker, game, seed, budget, choice);
    const Edge *best = node_best(root);
    trace_line(thinker, root, game, choice);
    choice->cell = choice->line[0];
    choice->depth = choice->length;
    if (best->proof == UNPROVEN) {
        choice->score = best->visits ? (double)best->points / WIN_POINTS / best->visits : 0.5;
    } else if (best->proof == PROVEN_DRAW) {
        choice->score = 0.5;
        if (root->open == 0) choice->result = DRAWN;
    } else {
        bool wins = best->proof > 0;
        choice->score = wins;
        choice->result = (Result)(wins ? game->mover : opponent(game->mover));
        choice->plies = PROVEN - (wins ? best->proof : -best->proof);
    }
}
