/* A thinker as a Lua object, and a move chosen on the calling thread. */
#include "binding/thinker.h"

#include <math.h>

#include "ai/carver.h"

static const Type THINKER;

Thinker *push_thinker(lua_State *L, Choose *choose) {
    const Rules *rules = check_game(L, 1)->rules;
    lua_Integer nodes = integer_field(L, 2, "nodes", 1, SEED_MAX, 0);
    double seconds = number_field(L, 2, "time", INFINITY);
    Thinker *thinker = push_object(L, &THINKER, sizeof *thinker);
    *thinker = (Thinker){choose, NULL, rules, nodes ? (uint64_t)nodes : NO_NODE_LIMIT, seconds};
    return thinker;
}

/* The attachment also keeps the game, and so its rules, alive. */
void *attach_memory(lua_State *L, size_t size) {
    lua_createtable(L, 2, 0);
    push_game_copy(L, 1);
    lua_rawseti(L, -2, 1);
    void *block = push_memory(L, size, CARVER_ALIGNMENT);
    lua_rawseti(L, -2, 2);
    set_attachment(L, -2);
    return block;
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
    if (task->thinker->fractional) {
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

void open_thinker(lua_State *L) {
    define_type(L, &THINKER);
}
