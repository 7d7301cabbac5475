/* tictactoe.Solver. Its native memory is userdata, held in the solver's attachment. */
#include <math.h>

#include "ai/solver/solver.h"
#include "binding/binding.h"

enum { FIRST_TABLE_BYTES = 16 << 10, GROWTH = 4, MEBIBYTE = 1 << 20, LARGEST_MEMORY = 1 << 20 };

/* What the attachment holds. */
enum { KEPT_GAME = 1, KEPT_BLOCK, KEPT_TABLE };

/* Where each method has its arguments. */
enum { SELF = 1, POSITION, WEAK, NODES, SECONDS, SEED };

typedef struct {
    const Rules *rules; /* NULL until there is a `solver` for them */
    Solver *solver;
    size_t table_bytes, most_bytes;
    int threads;
    lua_State *caller; /* while it is solving */
    Budget budget;
    uint64_t nodes; /* searched so far */
} Handle;

static const Type SOLVER;

/* Pops a value into the attachment of the solver at SELF. */
static void keep(lua_State *L, int slot) {
    push_attachment(L, SELF);
    lua_insert(L, -2);
    lua_rawseti(L, -2, slot);
    lua_pop(L, 1);
}

/* The sizes are the limit divided by powers of GROWTH, so that the last step is a full one. */
static size_t size_after(const Handle *handle, size_t bytes) {
    size_t size = handle->most_bytes;
    while (size / GROWTH > bytes) size /= GROWTH;
    return size;
}

static int enlarge_table(lua_State *L) {
    Handle *handle = to_object(L, SELF, &SOLVER);
    if (!handle || !handle->caller) return 0;
    const size_t bytes = size_after(handle, handle->table_bytes);
    solver_set_table(handle->solver, push_memory(L, bytes, 1), bytes);
    handle->table_bytes = bytes;
    keep(L, KEPT_TABLE);
    return 0;
}

/* Without the memory, the search goes on in the table that it has. */
static bool grow(void *host) {
    Handle *handle = host;
    lua_State *L = handle->caller;
    const size_t before = handle->table_bytes;
    if (before == handle->most_bytes) return false;
    lua_rawgetp(L, LUA_REGISTRYINDEX, (void *)enlarge_table);
    lua_pushvalue(L, SELF);
    const int status = lua_pcall(L, 1, 0, 0);
    if (status == LUA_ERRMEM) lua_pop(L, 1);
    /* Any other error is a hook's, and is raised as if a poll had met it. */
    if (status != 0 && status != LUA_ERRMEM)
        handle->budget.spent = handle->budget.interrupted = true;
    return handle->table_bytes > before;
}

/* Allocates everything before it changes anything, since a finaliser may use this solver. */
static void adopt_rules(lua_State *L, Handle *handle) {
    const Rules *rules = push_game_copy(L, POSITION)->rules; /* the copy keeps them alive */
    void *block = push_memory(L, solver_size(rules, handle->threads), 64);
    const size_t bytes = size_after(handle, FIRST_TABLE_BYTES / 2);
    void *table = push_memory(L, bytes, 1);
    for (int slot = KEPT_TABLE; slot >= KEPT_GAME; slot--) keep(L, slot);
    handle->rules = rules;
    handle->table_bytes = bytes;
    handle->solver = solver_init(block, rules, handle->threads);
    solver_set_table(handle->solver, table, bytes);
    solver_on_crowded(handle->solver, grow, handle);
}

static Budget read_budget(lua_State *L) {
    const uint64_t nodes = lua_isnoneornil(L, NODES)
                               ? NO_NODE_LIMIT
                               : (uint64_t)check_integer(L, NODES, "nodes", 0, SEED_MAX);
    return budget_start(nodes, luaL_optnumber(L, SECONDS, INFINITY));
}

/* Readies a solver for the game, and copies that, which a hook could otherwise change. Nothing may
 * raise an error from here until `finish`. */
static Handle *begin(lua_State *L, GameSpace *copy) {
    Handle *handle = check_object(L, SELF, &SOLVER, "self");
    const Game *game = game_copy(&copy->game, check_game(L, POSITION));
    Budget budget = read_budget(L);
    watch_interrupts(L, &budget);
    if (handle->caller) luaL_error(L, "this solver is already at work");
    if (handle->rules != game->rules) adopt_rules(L, handle);
    handle->budget = budget;
    handle->caller = L;
    return handle;
}

static void finish(lua_State *L, Handle *handle) {
    handle->caller = NULL;
    handle->nodes += handle->budget.nodes;
    raise_if_interrupted(L, &handle->budget);
}

static int push_limit(lua_State *L) {
    lua_pushnil(L);
    lua_pushliteral(L, "limit");
    return 2;
}

/* The result, and the plies where they are known. */
static int push_verdict(lua_State *L, Verdict verdict, bool weak) {
    push_result(L, verdict.result);
    if (weak || verdict.result == DRAWN) return 1;
    lua_pushinteger(L, verdict.plies);
    return 2;
}

/* solver:solve(game, weak, nodes?, seconds?) */
static int solve(lua_State *L) {
    const bool weak = lua_toboolean(L, WEAK);
    GameSpace copy;
    Handle *handle = begin(L, &copy);
    const Verdict verdict = solver_solve(handle->solver, &copy.game, weak, &handle->budget);
    finish(L, handle);
    return verdict.result == PLAYING ? push_limit(L) : push_verdict(L, verdict, weak);
}

/* solver:choose(game, weak, nodes?, seconds?, seed) */
static int choose(lua_State *L) {
    const bool weak = lua_toboolean(L, WEAK);
    const uint64_t seed = check_seed(L, SEED);
    GameSpace copy;
    Handle *handle = begin(L, &copy);
    if (copy.game.result != PLAYING) {
        finish(L, handle);
        return luaL_error(L, "the game is over");
    }
    const Verdict verdict = solver_choose(handle->solver, &copy.game, weak, seed, &handle->budget);
    finish(L, handle);
    if (verdict.result == PLAYING) return push_limit(L);
    push_cell(L, verdict.cell);
    return 1 + push_verdict(L, verdict, weak);
}

/* solver:analyse(game, weak, nodes?, seconds?) */
static int analyse(lua_State *L) {
    const bool weak = lua_toboolean(L, WEAK);
    GameSpace copy;
    Verdict verdicts[MAX_CELLS];
    Handle *handle = begin(L, &copy);
    const bool done = solver_analyse(handle->solver, &copy.game, weak, &handle->budget, verdicts);
    finish(L, handle);
    if (!done) return push_limit(L);
    Set legal;
    game_legal(&copy.game, legal.words, copy.game.words);
    lua_newtable(L);
    FOR_EACH_CELL (cell, legal.words, copy.game.words) {
        lua_createtable(L, 0, 2);
        if (push_verdict(L, verdicts[cell], weak) == 2) lua_setfield(L, -3, "plies");
        lua_setfield(L, -2, "result");
        lua_rawseti(L, -2, cell + 1);
    }
    return 1;
}

/* solver:nodes() */
static int count_nodes(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)((Handle *)check_object(L, SELF, &SOLVER, "self"))->nodes);
    return 1;
}

/* core.solver(mebibytes, threads) */
static int new_solver(lua_State *L) {
    const double memory = luaL_checknumber(L, 1);
    if (!(memory > 0 && memory <= LARGEST_MEMORY)) bad_argument(L, 1, "memory", "a size in MiB");
    const int threads = (int)check_integer(L, 2, "threads", 1, SOLVER_MAX_THREADS);
    if (threads > 1) {
        lua_getfield(L, LUA_REGISTRYINDEX, "tictactoe.no_threads");
        if (lua_toboolean(L, -1)) return luaL_error(L, "an isolated bot cannot start threads");
    }
    Handle *handle = push_object(L, &SOLVER, sizeof *handle);
    handle->most_bytes = (size_t)fmax(memory * MEBIBYTE, SOLVER_MIN_TABLE_BYTES);
    handle->threads = threads;
    lua_createtable(L, KEPT_TABLE, 0);
    set_attachment(L, -2);
    return 1;
}

static const Type SOLVER = {
    .name = "tictactoe.NativeSolver",
    .wanted = "a solver",
    .user_values = 1,
    .methods = (const luaL_Reg[]){{"solve", solve},
                                  {"choose", choose},
                                  {"analyse", analyse},
                                  {"nodes", count_nodes},
                                  {0}},
};

void open_solver(lua_State *L) {
    define_type(L, &SOLVER);
    /* LuaJIT allocates to push a function, which must not fail in the middle of a solve. */
    lua_pushcfunction(L, enlarge_table);
    lua_rawsetp(L, LUA_REGISTRYINDEX, (void *)enlarge_table);
    luaL_setfuncs(L, (const luaL_Reg[]){{"solver", new_solver}, {0}}, 0);
    lua_pushinteger(L, SOLVER_MAX_THREADS);
    lua_setfield(L, -2, "MAX_THREADS");
}
