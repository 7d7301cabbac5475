/* The few parts of Lua 5.4's C interface that LuaJIT lacks. */
#ifndef TICTACTOE_COMPAT_H
#define TICTACTOE_COMPAT_H

#include <lauxlib.h>
#include <lua.h>

#define EXPORT __attribute__((visibility("default")))

#if LUA_VERSION_NUM == 501
#define lua_rawlen lua_objlen
#define lua_newuserdatauv(L, size, values) lua_newuserdata(L, size)

static inline int lua_absindex(lua_State *L, int index) {
    return index > 0 || index <= LUA_REGISTRYINDEX ? index : lua_gettop(L) + index + 1;
}

static inline void lua_rawgetp(lua_State *L, int index, const void *key) {
    index = lua_absindex(L, index);
    lua_pushlightuserdata(L, (void *)key);
    lua_rawget(L, index);
}

static inline void lua_rawsetp(lua_State *L, int index, const void *key) {
    index = lua_absindex(L, index);
    lua_pushlightuserdata(L, (void *)key);
    lua_insert(L, -2);
    lua_rawset(L, index);
}
#endif

/* Whether the value is a number with no fraction. Text is never a number here. */
static inline int to_integer(lua_State *L, int index, lua_Integer *value) {
    if (lua_type(L, index) != LUA_TNUMBER) return 0;
#if LUA_VERSION_NUM == 501
    lua_Number number = lua_tonumber(L, index);
    if (!(number >= -0x1p62 && number <= 0x1p62)) return 0;
    *value = (lua_Integer)number;
    return (lua_Number)*value == number;
#else
    int whole;
    *value = lua_tointegerx(L, index, &whole);
    return whole;
#endif
}

/* An object made with one user value keeps one table alive. This pops the table. */
static inline void set_attachment(lua_State *L, int object) {
#if LUA_VERSION_NUM == 501
    lua_setfenv(L, object);
#else
    lua_setiuservalue(L, object, 1);
#endif
}

static inline void push_attachment(lua_State *L, int object) {
#if LUA_VERSION_NUM == 501
    lua_getfenv(L, object);
#else
    lua_getiuservalue(L, object, 1);
#endif
}

#endif
