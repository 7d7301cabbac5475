#include "ai/mcts_tree.h"
#include "ai/rollout.h"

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

static inline Figures figures_for(const Mcts *mcts, uint32_t visits) {
    return UNLIKELY(visits >= TABULATED_VISITS) ? mcts_figures(mcts, visits)
                                                : mcts->figures[visits];
}

/* An edge's upper confidence bound, above its index. */
static inline int32_t rank_of(float mean, float spread, float urge, int index) {
    return (int32_t)((mean + urge * spread) * RANK_SCALE) * (1 << INDEX_BITS) + index;
}

/* The highest rank of any edge but one. Leaving out the edge that is about to change lets this run
 * without waiting for the change. */
static inline int32_t rival_rank(const Node *node, int index, float urge) {
    const float *means = node_means(node), *spreads = node_spreads(node);
    int32_t best = 0;
    for (int i = 0, lanes = node->lanes & -NODE_LANES; i < lanes; i++) {
        int32_t rank = rank_of(means[i], spreads[i], urge, i) & -(int32_t)(i != index);
        best = rank > best ? rank : best;
    }
    return best;
}

/* Each edge is tried once, in random order, before any is tried again. */
static inline int select_edge(Node *node, Random *random) {
    if (node->tried == node->count) return node->next;
    Edge *edges = node_edges(node);
    int next = node->tried++, other = next + random_below(random, node->count - next);
    Edge chosen = edges[other];
    edges[other] = edges[next];
    edges[next] = chosen;
    return next;
}

/* Completes the node at the tree's end, whose first `count` edges are written. */
static inline Node *add_node(Node *node, size_t *used, int count, bool proven) {
    *node = (Node){count, node_lanes(count), .open = proven ? 0 : count};
    *used += node_size(count);
    for (int first = 0; first < node->lanes; first += NODE_LANES)
        for (int i = 0; i < NODE_LANES; i++)
            node_means(node)[first + i] = NEVER, node_spreads(node)[first + i] = 0;
    return node;
}

static inline Node *add_only_move(Node *node, size_t *used, int pick, int proof) {
    node_edges(node)[0] = (Edge){.pick = pick, .proof = (int16_t)proof};
    return add_node(node, used, 1, proof != UNPROVEN);
}

/* A node with only the moves that matter: a win, else a block, else all; under misère, those that
 * complete no line. So no move in the tree ends the game without its proof being known. */
ALWAYS_INLINE Node *expand(Mcts *mcts, size_t *used, const WinTest *test, const Descent *walk,
                           Method method) {
    Node *node = (Node *)&mcts->tree[*used];
    int16_t proof = walk->empty == 1 ? PROVEN_DRAW : UNPROVEN;
    int quiet = 0, win = 0, threats = 0, block = 0;
    for (int pick = 0; pick < walk->left; pick++) {
        bool completes = would_complete(test, &walk->mover, walk->moves[pick], method);
        bool blocks = would_complete(test, &walk->waiter, walk->moves[pick], method);
        node_edges(node)[quiet] = (Edge){.pick = pick, .proof = proof};
        quiet += !completes;
        win = completes ? pick : win;
        threats += blocks;
        block = blocks ? pick : block;
    }
    if (test->rules->shape.misere) {
        if (quiet == 0) return add_only_move(node, used, 0, 1 - PROVEN);
    } else if (quiet < walk->left) {
        return add_only_move(node, used, win, PROVEN - 1);
    } else if (threats > 0) {
        return add_only_move(node, used, block, threats > 1 ? 2 - PROVEN : proof);
    }
    return add_node(node, used, quiet, proof != UNPROVEN);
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
static inline void back_up(const Step *path, int depth, int points, const Mcts *mcts) {
    for (; depth-- > 0; points = WIN_POINTS - points) {
        Node *node = path[depth].node;
        int index = path[depth].index;
        Edge *edge = &node_edges(node)[index];
        float urge = figures_for(mcts, ++node->visits).urge;
        int32_t rival = node->tried == node->count ? rival_rank(node, index, urge) : 0;
        edge->points += points;
        Figures figures = figures_for(mcts, ++edge->visits);
        float mean = (float)edge->points * figures.per_point, spread = figures.spread;
        if (edge->proof <= PROVEN_DRAW) {
            mean = edge->proof == PROVEN_DRAW ? 0.5F : NEVER;
            spread = edge->proof == PROVEN_DRAW ? spread : 0;
        }
        node_means(node)[index] = mean;
        node_spreads(node)[index] = spread;
        int32_t rank = rank_of(mean, spread, urge, index);
        node->next = (rank > rival ? rank : rival) % (1 << INDEX_BITS);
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
        if (edge->visits < visits_to_expand(mcts, walk->left) ||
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
    back_up(path, depth, points, mcts);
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
