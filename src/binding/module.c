/* tictactoe.core: the private C half of the library. */
#include "binding/binding.h"

/* core.describe(value): so that Lua's messages show a value as C's do. */
static int describe(lua_State *L) {
    push_description(L, 1);
    return 1;
}

EXPORT int luaopen_tictactoe_core(lua_State *L) {
    lua_createtable(L, 0, 32);
    luaL_setfuncs(L, (const luaL_Reg[]){{"describe", describe}, {0}}, 0);
    lua_pushstring(L, cpu_name(cpu_level()));
    lua_setfield(L, -2, "cpu");
    open_interrupts(L);
    open_set(L);
    open_rules(L);
    open_game(L);
    open_dice(L);
    open_policy(L);
    open_counting(L);
    open_match(L);
    open_record(L);
    open_solver(L);
    open_engine(L);
    return 1;
}
