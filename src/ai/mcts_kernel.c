#include <math.h>

#include "ai/mcts_tree.h"
#include "ai/rollout.h"

typedef float Floats __attribute__((vector_size(NODE_LANES * 4), aligned(4), may_alias));
typedef int32_t Integers __attribute__((vector_size(NODE_LANES * 4), aligned(4), may_alias));

enum { INDEX_BITS = 10, SHORT_LIST = 16, REPORT_INTERVAL = 256 };

/* The mean of a lost move or a lane of padding: below any other, whatever its spread. */
static const float NEVER = -1;

/* Ranks must fit above an index. With exploration at most 10, bounds stay below 64. */
static const float RANK_SCALE = 1 << (31 - INDEX_BITS - 6);

typedef struct {
    Node *node;
    int index;
} Step;

/* One simulation, on its way down the tree. */
typedef struct {
    Marks mover, waiter;
    int *moves;
    int left, empty; /* legal moves, and empty cells */
} Descent;

/* Straight between powers of two: near enough, and the same on every processor. */
static inline float rough_log(uint32_t count) {
    union {
        float value;
        int32_t bits;
    } number = {(float)count};
    return (float)(number.bits - (127 << 23)) * (float)(M_LN2 / (1 << 23));
}

/* The edge with the highest upper confidence bound. */
static inline int most_promising(const Node *node) {
    const float *means = node_means(node), *spreads = node_spreads(node);
    Integers best = (Integers){0} + INT32_MIN, index = {0, 1, 2, 3, 4, 5, 6, 7};
    for (int i = 0; i < node->lanes; i += NODE_LANES, index += NODE_LANES) {
        Floats bounds = *(const Floats *)&means[i] + node->urge * *(const Floats *)&spreads[i];
        Integers ranks =
            __builtin_convertvector(bounds * RANK_SCALE, Integers) * (1 << INDEX_BITS) + index;
        Integers higher = ranks > best;
        best = (ranks & higher) | (best & ~higher);
    }
    int32_t rank = best[0];
    for (int i = 1; i < NODE_LANES; i++) rank = best[i] > rank ? best[i] : rank;
    return rank & ((1 << INDEX_BITS) - 1);
}

/* Each edge is tried once, in random order, before any is tried again. */
static inline int select_edge(Node *node, Random *random) {
    if (node->tried == node->count) return most_promising(node);
    Edge *edges = node_edges(node);
    int next = node->tried++, other = next + random_below(random, node->count - next);
    Edge chosen = edges[other];
    edges[other] = edges[next];
    edges[next] = chosen;
    return next;
}

static inline Node *add_node(Mcts *mcts, size_t *used, const uint16_t *picks, int count,
                             int proof) {
    Node *node = (Node *)&mcts->tree[*used];
    *used += node_size(count);
    *node = (Node){count, node_lanes(count), .open = proof == UNPROVEN ? count : 0};
    for (int i = 0; i < node->lanes; i += NODE_LANES) {
        *(Floats *)&node_means(node)[i] = (Floats){0} + NEVER;
        *(Floats *)&node_spreads(node)[i] = (Floats){0};
    }
    Edge *edges = node_edges(node);
    for (int i = 0; i < count; i++) edges[i] = (Edge){.pick = picks[i], .proof = (int16_t)proof};
    return node;
}

/* A node with only the moves that matter: a win, else a block, else all; under misère, those that
 * complete no line. So no move in the tree ends the game without its proof being known. */
ALWAYS_INLINE Node *expand(Mcts *mcts, size_t *used, const WinTest *test, const Descent *walk,
                           Method method) {
    bool misere = test->rules->shape.misere;
    uint16_t picks[MAX_CELLS];
    int count = 0, proof = walk->empty == 1 ? PROVEN_DRAW : UNPROVEN;
    for (int i = 0; i < walk->left; i++) {
        picks[count] = (uint16_t)i;
        count += would_complete(test, &walk->mover, walk->moves[i], method) != misere;
    }
    if (misere && count == 0) {
        picks[count++] = 0;
        proof = 1 - PROVEN;
    } else if (!misere && count > 0) {
        count = 1;
        proof = PROVEN - 1;
    } else if (!misere) {
        for (int i = 0; i < walk->left; i++) {
            picks[count] = (uint16_t)i;
            count += would_complete(test, &walk->waiter, walk->moves[i], method);
        }
        if (count > 1) count = 1, proof = 2 - PROVEN;
        if (count == 0)
            for (; count < walk->left; count++) picks[count] = (uint16_t)count;
    }
    return add_node(mcts, used, picks, count, proof);
}

/* The proof of the move that leads to a node whose best move has this one. */
static inline int proof_before(int proof) {
    return proof > 0 ? 1 - proof : proof < 0 ? -1 - proof : PROVEN_DRAW;
}

static inline int points_of(int proof) {
    return DRAW_POINTS + (proof > 0) - (proof < 0);
}

/* Records the proof of the last step, and of each step before that it settles. */
static void prove(const Step *path, int depth, int proof) {
    while (depth-- > 0) {
        Node *node = path[depth].node;
        node_edges(node)[path[depth].index].proof = (int16_t)proof;
        node->open = proof > 0 ? 0 : node->open - 1;
        if (node->open > 0) return;
        proof = proof_before(node_best(node)->proof);
    }
}

/* `points` are for the side that made the last step. */
static inline void back_up(const Step *path, int depth, int points, float exploration) {
    for (; depth-- > 0; points = WIN_POINTS - points) {
        Node *node = path[depth].node;
        int index = path[depth].index;
        Edge *edge = &node_edges(node)[index];
        edge->points += points;
        float share = 1 / (float)++edge->visits;
        float mean = (float)edge->points * share / WIN_POINTS, spread = sqrtf(share);
        if (edge->proof <= PROVEN_DRAW) {
            mean = edge->proof == PROVEN_DRAW ? 0.5F : NEVER;
            spread = edge->proof == PROVEN_DRAW ? spread : 0;
        }
        node_means(node)[index] = mean;
        node_spreads(node)[index] = spread;
        node->urge = exploration * sqrtf(rough_log(++node->visits));
    }
}

ALWAYS_INLINE void walk_on(const WinTest *test, Descent *walk, int pick, Method method) {
    Marks moved = walk->mover;
    mark(test, &moved, take_move(walk->moves, &walk->left, pick, test->rules->shape.width, method),
         method);
    walk->mover = walk->waiter;
    walk->waiter = moved;
    walk->empty--;
}

ALWAYS_INLINE void simulate(Mcts *mcts, size_t *used, const WinTest *test, Descent *walk,
                            Random *random, Method method) {
    Step path[MAX_CELLS];
    int depth = 0, points;
    for (Node *node = (Node *)mcts->tree;;) {
        path[depth] = (Step){node, select_edge(node, random)};
        Edge *edge = &node_edges(node)[path[depth++].index];
        if (edge->proof != UNPROVEN) {
            points = points_of(edge->proof);
            break;
        }
        walk_on(test, walk, edge->pick, method);
        if (edge->child) {
            node = edge_child(mcts, edge);
            continue;
        }
        if (edge->visits < visits_to_expand(walk->left) ||
            *used + node_size(walk->left) > mcts->bytes) {
            Ending ending = roll_out(test, &walk->mover, &walk->waiter, walk->moves, walk->left,
                                     random, method);
            bool won = (ending == WAITER_COMPLETES) != test->rules->shape.misere;
            points = ending == NOBODY_COMPLETES ? DRAW_POINTS : won * WIN_POINTS;
            break;
        }
        edge->child = (uint32_t)(*used / NODE_ALIGNMENT);
        node = expand(mcts, used, test, walk, method);
        if (node->open == 0) {
            int proof = proof_before(node_edges(node)->proof);
            prove(path, depth, proof);
            points = points_of(proof);
            break;
        }
    }
    back_up(path, depth, points, mcts->exploration);
}

ALWAYS_INLINE const Node *grow(Mcts *mcts, const Game *game, uint64_t seed, Budget *budget,
                               Choice *choice, Method method) {
    const Rules *rules = game->rules;
    const WinTest test = win_test(rules);
    Store stores[4];
    int first_moves[MAX_CELLS], moves[MAX_CELLS];
    memset(first_moves, 0, SHORT_LIST * sizeof(int));
    const Descent start = {marks_of(&test, game, game->mover, &stores[0], method),
                           marks_of(&test, game, opponent(game->mover), &stores[1], method),
                           first_moves, list_moves(game, first_moves), rules->cells - game->ply};
    size_t used = 0;
    const Node *root = expand(mcts, &used, &test, &start, method);
    choice_start(choice, first_moves[node_edges(root)->pick]);

    Random random = random_from(seed);
    while (root->open > 0 && root->visits < MAX_SIMULATIONS) {
        Descent walk = {copy_marks(rules, &start.mover, &stores[2], method),
                        copy_marks(rules, &start.waiter, &stores[3], method), moves, start.left,
                        start.empty};
        if (start.left <= SHORT_LIST) /* a fixed size needs no call */
            memcpy(moves, first_moves, SHORT_LIST * sizeof(int));
        else
            memcpy(moves, first_moves, start.left * sizeof(int));
        simulate(mcts, &used, &test, &walk, &random, method);
        if (root->visits % REPORT_INTERVAL == 0) choice->cell = first_moves[node_best(root)->pick];
        if (budget_spend(budget, 1)) break;
    }
    return root;
}

const Node *KERNEL(mcts_grow)(Mcts *mcts, const Game *game, uint64_t seed, Budget *budget,
                              Choice *choice) {
    budget->interval = 1 + 8192 / game->rules->cells;
    return WITH_METHOD(game->rules, grow, mcts, game, seed, budget, choice);
}
