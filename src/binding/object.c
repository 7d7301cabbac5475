#include "binding/object.h"

#include <stdint.h>
#include <string.h>

void define_type(lua_State *L, const Type *type) {
    lua_createtable(L, 0, 8);
    if (type->metamethods) luaL_setfuncs(L, type->metamethods, 0);
    lua_pushstring(L, type->name);
    lua_setfield(L, -2, "__name");
    lua_pushstring(L, type->name);
    lua_setfield(L, -2, "__metatable");
    int count = 0;
    while (type->methods && type->methods[count].name) count++;
    lua_createtable(L, 0, count);
    if (type->methods) luaL_setfuncs(L, type->methods, 0);
    lua_setfield(L, -2, "__index");
    lua_rawsetp(L, LUA_REGISTRYINDEX, type);
}

static void replace_with_copy(lua_State *L, int room) {
    lua_createtable(L, 0, room);
    lua_insert(L, -2);
    for (lua_pushnil(L); lua_next(L, -2);) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, -5);
    }
    lua_pop(L, 1);
}

void push_metatable_copy(lua_State *L, const Type *type) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, type);
    replace_with_copy(L, 8);
    lua_getfield(L, -1, "__index");
    replace_with_copy(L, 32);
    lua_pushvalue(L, -1);
    lua_setfield(L, -3, "__index");
}

void *push_object(lua_State *L, const Type *type, size_t size) {
    void *value = memset(push_bare_object(L, type, size), 0, size);
    lua_rawgetp(L, LUA_REGISTRYINDEX, type);
    lua_setmetatable(L, -2);
    return value;
}

void *push_memory(lua_State *L, size_t size, size_t alignment) {
    static const Type MEMORY = {.name = "memory"};
    char *block = push_bare_object(L, &MEMORY, size + alignment);
    return block + -(uintptr_t)block % alignment;
}
