/* The interpreter answers Ctrl-C by setting a hook that raises an error. Calling a function lets
 * that hook run, so the library needs no signal handler. */
#include "binding/binding.h"

static int do_nothing(lua_State *L) {
    (void)L;
    return 0;
}

/* Leaves the error on the stack. */
static bool hook_raised(void *host) {
    lua_State *L = host;
    if (!lua_gethook(L)) return false;
    lua_rawgetp(L, LUA_REGISTRYINDEX, (void *)do_nothing);
    return lua_pcall(L, 0, 0, 0) != 0;
}

/* LuaJIT allocates to push a function, which must not fail in the middle of the work. */
void open_interrupts(lua_State *L) {
    lua_pushcfunction(L, do_nothing);
    lua_rawsetp(L, LUA_REGISTRYINDEX, (void *)do_nothing);
}

void watch_interrupts(lua_State *L, Budget *budget) {
    budget->poll = hook_raised;
    budget->host = L;
}

void raise_if_interrupted(lua_State *L, const Budget *budget) {
    if (budget->interrupted) lua_error(L);
}
