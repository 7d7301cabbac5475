/* perft and playouts. Both work on a copy of the game, which a hook could otherwise change. */
#include <math.h>

#include "ai/perft.h"
#include "ai/playout.h"
#include "binding/binding.h"

/* core.perft(game, depth) */
static int count_sequences(lua_State *L) {
    const Game *game = check_game(L, 1);
    lua_Integer depth = check_integer(L, 2, "depth", 0, INT32_MAX);
    Budget budget = budget_start(NO_NODE_LIMIT, INFINITY);
    watch_interrupts(L, &budget);
    uint64_t count = PICK_KERNEL(game->rules->cpu, perft)(game, (int)depth, &budget);
    raise_if_interrupted(L, &budget);
    lua_pushinteger(L, (lua_Integer)count);
    return 1;
}

/* core.playouts(game, n, seed?) */
static int count_results(lua_State *L) {
    enum { BATCH = 32768 };
    GameSpace space;
    const Game *game = game_copy(&space.game, check_game(L, 1));
    lua_Integer left = check_integer(L, 2, "n", 0, SEED_MAX);
    Random random = random_from(lua_isnoneornil(L, 3) ? entropy(L) : check_seed(L, 3));
    Budget budget = budget_start(NO_NODE_LIMIT, INFINITY);
    watch_interrupts(L, &budget);
    uint64_t totals[3] = {0};
    for (; left > 0 && !budget_check(&budget); left -= BATCH) {
        const int count = left < BATCH ? (int)left : BATCH;
        PICK_KERNEL(game->rules->cpu, playouts)(game, &random, count, totals);
    }
    raise_if_interrupted(L, &budget);
    lua_createtable(L, 0, 3);
    for (int result = X_WINS; result <= DRAWN; result++) {
        push_result(L, result);
        lua_pushinteger(L, (lua_Integer)totals[result]);
        lua_rawset(L, -3);
    }
    return 1;
}

void open_counting(lua_State *L) {
    luaL_setfuncs(
        L, (const luaL_Reg[]){{"perft", count_sequences}, {"playouts", count_results}, {0}}, 0);
}
