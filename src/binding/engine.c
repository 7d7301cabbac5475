/* The thinkers behind `search`, `mcts` and `perfect`, from their options. */
#include "ai/engine/engine.h"
#include "ai/mcts.h"
#include "ai/perfect.h"
#include "ai/solver/solver.h"
#include "binding/thinker.h"

enum { MIB = 1 << 20, DEFAULT_MIB = 64, MAX_MIB = 1 << 20, WEIGHT_NAME_SIZE = 32 };

static double ranged_field(lua_State *L, const char *name, double low, double high,
                           double fallback) {
    double value = number_field(L, 2, name, fallback);
    if (!(value >= low && value <= high))
        luaL_error(L, "%s must be from %f to %f, got %f", name, low, high, value);
    return value;
}

static size_t memory_field(lua_State *L) {
    return (size_t)(ranged_field(L, "memory", 0, MAX_MIB, DEFAULT_MIB) * MIB);
}

/* NULL for a weight that does not exist. */
static const char *weight_name(int index, char name[WEIGHT_NAME_SIZE]) {
    const char *feature = feature_name(index / FEATURES, index % FEATURES);
    if (!feature) return NULL;
    (void)snprintf(name, WEIGHT_NAME_SIZE, "%s_%s", ROLE_NAMES[index / FEATURES], feature);
    return name;
}

static SearchWeights read_weights(lua_State *L, int options, const Rules *rules) {
    SearchWeights weights = *default_search_weights(&rules->shape);
    char name[WEIGHT_NAME_SIZE];
    for (int i = 0; i < ROLES * FEATURES && lua_istable(L, options); i++) {
        int32_t *weight = &weights.of[i % FEATURES][i / FEATURES];
        int lowest = i / FEATURES == ROLE_CROSS ? 0 : -MAX_WEIGHT;
        if (weight_name(i, name))
            *weight = (int32_t)integer_field(L, options, name, lowest, MAX_WEIGHT, *weight);
    }
    return weights;
}

/* core.search_weights(rules): the defaults, by name. */
static int default_weights(lua_State *L) {
    const SearchWeights *weights = default_search_weights(&check_rules(L, 1, "rules")->shape);
    char name[WEIGHT_NAME_SIZE];
    lua_createtable(L, 0, ROLES * FEATURES);
    for (int i = 0; i < ROLES * FEATURES; i++) {
        if (!weight_name(i, name)) continue;
        lua_pushinteger(L, weights->of[i % FEATURES][i / FEATURES]);
        lua_setfield(L, -2, name);
    }
    return 1;
}

/* core.search_thinker(game, options, weights?) */
static int new_search(lua_State *L) {
    lua_settop(L, 3);
    Thinker *thinker = push_thinker(L, engine_choose);
    EngineOptions options = {
        .weights = read_weights(L, 3, thinker->rules),
        .skill = ranged_field(L, "skill", 0, 1, 1),
        .depth = (int)integer_field(L, 2, "depth", 1, MAX_PLY, MAX_PLY),
        .nodes = thinker->nodes,
        .seconds = thinker->seconds,
        .memory = memory_field(L),
    };
    void *block = attach_memory(L, engine_size(thinker->rules, &options));
    thinker->state = engine_start(block, thinker->rules, &options);
    return 1;
}

/* core.mcts_thinker(game, options) */
static int new_mcts(lua_State *L) {
    lua_settop(L, 2);
    Thinker *thinker = push_thinker(L, mcts_choose);
    double exploration = ranged_field(L, "exploration", 0, MAX_EXPLORATION, DEFAULT_EXPLORATION);
    int expand = (int)integer_field(L, 2, "expand", 1, MAX_EXPAND, DEFAULT_EXPAND);
    size_t size = mcts_size(thinker->rules, thinker->nodes, memory_field(L));
    thinker->fractional = true;
    thinker->state = mcts_start(attach_memory(L, size), size, exploration, expand);
    return 1;
}

/* core.perfect_thinker(game, options) */
static int new_perfect(lua_State *L) {
    lua_settop(L, 2);
    Thinker *thinker = push_thinker(L, perfect_choose);
    Perfect options = {
        (int)integer_field(L, 2, "threads", 1, SOLVER_MAX_THREADS, 1),
        useful_table_bytes(memory_field(L), thinker->rules->cells, thinker->nodes,
                           thinker->seconds),
    };
    thinker->must_prove = true;
    thinker->state =
        perfect_start(attach_memory(L, perfect_size(thinker->rules, &options)), &options);
    return 1;
}

void open_engine(lua_State *L) {
    static const luaL_Reg functions[] = {{"search_thinker", new_search},
                                         {"mcts_thinker", new_mcts},
                                         {"perfect_thinker", new_perfect},
                                         {"search_weights", default_weights},
                                         {0}};
    luaL_setfuncs(L, functions, 0);
    open_thinker(L);
    open_job(L);
}
