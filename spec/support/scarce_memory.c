/* scarce_memory(n, work) calls work with only n allocations to spare, and returns as pcall does. */
#include <lauxlib.h>

typedef struct {
    lua_Alloc allocate;
    void *data;
    lua_Integer left;
} Ration;

static void *rationed(void *data, void *block, size_t old_size, size_t size) {
    Ration *ration = data;
    if (size > (block ? old_size : 0) && ration->left-- <= 0) return NULL;
    return ration->allocate(ration->data, block, old_size, size);
}

static int call_rationed(lua_State *L) {
    Ration ration = {.left = luaL_checkinteger(L, 1)};
    lua_settop(L, 2);
    ration.allocate = lua_getallocf(L, &ration.data);
    lua_setallocf(L, rationed, &ration);
    int status = lua_pcall(L, 0, 1, 0);
    lua_setallocf(L, ration.allocate, ration.data);
    lua_pushboolean(L, status == 0);
    lua_insert(L, -2);
    return 2;
}

int luaopen_scarce_memory(lua_State *L) {
    lua_pushcfunction(L, call_rationed);
    return 1;
}
