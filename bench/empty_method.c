/* The least that a checked method can cost: the yardstick for game:play and game:undo. */
#include <lauxlib.h>

static int nothing(lua_State *L) {
    luaL_checkudata(L, 1, "bench.Empty");
    return 0;
}

int luaopen_empty_method(lua_State *L) {
    lua_newuserdata(L, 1);
    luaL_newmetatable(L, "bench.Empty");
    lua_newtable(L);
    lua_pushcfunction(L, nothing);
    lua_setfield(L, -2, "nothing");
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
    return 1;
}
