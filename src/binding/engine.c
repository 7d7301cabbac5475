/* The thinkers behind `search` and `mcts`, and a move chosen on the calling thread. */
#include <math.h>

#include "ai/engine/engine.h"
#include "ai/mcts.h"
#include "binding/thinker.h"

static const Type THINKER;

enum { MIB = 1 << 20, MAX_MIB = 1 << 16, WEIGHT_NAME_SIZE = 32 };

/* For the arguments (game, options). Its attachment keeps the game, and so the rules, alive. */
static Thinker *push_thinker(lua_State *L, Choose *choose) {
    const Rules *rules = check_game(L, 1)->rules;
    lua_Integer nodes = integer_field(L, 2, "nodes", 1, SEED_MAX, 0);
    double seconds = number_field(L, 2, "time", INFINITY);
    Thinker *thinker = push_object(L, &THINKER, sizeof *thinker);
    *thinker = (Thinker){choose, NULL, rules, nodes ? (uint64_t)nodes : NO_NODE_LIMIT, seconds};
    return thinker;
}

/* Gives the thinker on top of the stack its working memory. */
static void *attach_memory(lua_State *L, size_t size) {
    lua_createtable(L, 2, 0);
    push_game_copy(L, 1);
    lua_rawseti(L, -2, 1);
    void *block = push_memory(L, size, CARVER_ALIGNMENT);
    lua_rawseti(L, -2, 2);
    set_attachment(L, -2);
    return block;
}

static double ranged_field(lua_State *L, const char *name, double low, double high,
                           double fallback) {
    double value = number_field(L, 2, name, fallback);
    if (!(value >= low && value <= high))
        luaL_error(L, "%s must be from %f to %f, got %f", name, low, high, value);
    return value;
}

static size_t memory_field(lua_State *L, double fallback) {
    return (size_t)(ranged_field(L, "memory", 0, MAX_MIB, fallback) * MIB);
}

/* NULL for a weight that does not exist. */
static const char *weight_name(int index, char name[WEIGHT_NAME_SIZE]) {
    const char *feature = feature_name(index / FEATURES, index % FEATURES);
    if (!feature) return NULL;
    (void)snprintf(name, WEIGHT_NAME_SIZE, "%s_%s", ROLE_NAMES[index / FEATURES], feature);
    return name;
}

static SearchWeights read_weights(lua_State *L, int options) {
    SearchWeights weights = DEFAULT_SEARCH_WEIGHTS;
    char name[WEIGHT_NAME_SIZE];
    for (int i = 0; i < ROLES * FEATURES && lua_istable(L, options); i++) {
        int32_t *weight = &weights.of[i / FEATURES][i % FEATURES];
        int lowest = i / FEATURES == ROLE_CROSS ? 0 : -MAX_WEIGHT;
        if (weight_name(i, name))
            *weight = (int32_t)integer_field(L, options, name, lowest, MAX_WEIGHT, *weight);
    }
    return weights;
}

/* core.search_weights(): the defaults, by name. */
static int default_weights(lua_State *L) {
    char name[WEIGHT_NAME_SIZE];
    lua_createtable(L, 0, ROLES * FEATURES);
    for (int i = 0; i < ROLES * FEATURES; i++) {
        if (!weight_name(i, name)) continue;
        lua_pushinteger(L, DEFAULT_SEARCH_WEIGHTS.of[i / FEATURES][i % FEATURES]);
        lua_setfield(L, -2, name);
    }
    return 1;
}

/* core.search_thinker(game, options, weights?) */
static int new_search(lua_State *L) {
    lua_settop(L, 3);
    Thinker *thinker = push_thinker(L, engine_choose);
    EngineOptions options = {
        .weights = read_weights(L, 3),
        .skill = ranged_field(L, "skill", 0, 1, 1),
        .depth = (int)integer_field(L, 2, "depth", 1, MAX_PLY, MAX_PLY),
        .nodes = thinker->nodes,
        .seconds = thinker->seconds,
        .memory = memory_field(L, 64),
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
    size_t size = mcts_size(thinker->rules, thinker->nodes, memory_field(L, 64));
    thinker->state = mcts_start(attach_memory(L, size), size, exploration);
    return 1;
}

void check_task(lua_State *L, Task *task) {
    Thinker *thinker = task->thinker = check_object(L, 1, &THINKER, "self");
    const Game *game = game_copy(&task->space.game, check_open_game(L, 2));
    if (game->rules != thinker->rules) luaL_error(L, "this thinker was made for other rules");
    if (thinker->busy) luaL_error(L, "this bot is already thinking");
    task->seed = check_seed(L, 3);
    double seconds = luaL_optnumber(L, 4, INFINITY);
    task->budget =
        budget_start(thinker->nodes, seconds < thinker->seconds ? seconds : thinker->seconds);
}

static void set_integer(lua_State *L, const char *name, lua_Integer value) {
    lua_pushinteger(L, value);
    lua_setfield(L, -2, name);
}

static void push_report(lua_State *L, const Task *task) {
    const Choice *choice = &task->choice;
    lua_createtable(L, 0, 6);
    set_integer(L, "depth", choice->depth);
    set_integer(L, "nodes", (lua_Integer)task->budget.nodes);
    if (choice->plies > 0) set_integer(L, "plies", choice->plies);
    if (task->thinker->choose == mcts_choose) {
        lua_pushnumber(L, choice->score);
        lua_setfield(L, -2, "score");
    } else {
        set_integer(L, "score", (lua_Integer)choice->score);
    }
    push_result(L, choice->result);
    lua_setfield(L, -2, "result");
    lua_createtable(L, choice->length, 0);
    for (int i = 0; i < choice->length; i++) {
        push_cell(L, choice->line[i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "line");
}

/* thinker:choose(game, seed, seconds?) */
static int choose(lua_State *L) {
    Task task;
    check_task(L, &task);
    watch_interrupts(L, &task.budget);
    task.thinker->busy = true; /* a hook could call the bot again */
    task_run(&task);
    task.thinker->busy = false;
    raise_if_interrupted(L, &task.budget);
    push_cell(L, task.choice.cell);
    push_report(L, &task);
    return 2;
}

static const Type THINKER = {
    .name = "tictactoe.Thinker",
    .wanted = "a thinker",
    .user_values = 1,
    .methods = (const luaL_Reg[]){{"choose", choose}, {0}},
};

void open_engine(lua_State *L) {
    static const luaL_Reg functions[] = {{"search_thinker", new_search},
                                         {"mcts_thinker", new_mcts},
                                         {"search_weights", default_weights},
                                         {0}};
    define_type(L, &THINKER);
    luaL_setfuncs(L, functions, 0);
    open_job(L);
}
