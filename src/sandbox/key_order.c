/* An order for table keys that is the same in every run. Lua's own follows a random hash seed. */
#include "sandbox/sandbox.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Positive integers come first, so that an array's next key is known without a search. */
typedef enum { POSITIVE, INTEGER, FLOAT, BOOLEAN, STRING, OBJECT } Rank;

typedef struct {
    Rank rank;
    lua_Integer whole; /* the value, the length or the address */
    lua_Number fraction;
    const char *text;
    lua_Integer slot;
} Key;

static Key read_key(lua_State *L, int index) {
    switch (lua_type(L, index)) {
    case LUA_TNUMBER: {
        int is_whole;
        lua_Integer whole = lua_tointegerx(L, index, &is_whole);
        if (!is_whole) return (Key){.rank = FLOAT, .fraction = lua_tonumber(L, index)};
        return (Key){.rank = whole > 0 ? POSITIVE : INTEGER, .whole = whole};
    }
    case LUA_TBOOLEAN: return (Key){.rank = BOOLEAN, .whole = lua_toboolean(L, index)};
    case LUA_TSTRING:
        return (Key){.rank = STRING,
                     .whole = (lua_Integer)lua_rawlen(L, index),
                     .text = lua_tostring(L, index)};
    default: return (Key){.rank = OBJECT, .whole = (lua_Integer)(uintptr_t)lua_topointer(L, index)};
    }
}

static int compare(const void *left, const void *right) {
    const Key *a = left, *b = right;
    if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
    if (a->rank == FLOAT) return (a->fraction > b->fraction) - (a->fraction < b->fraction);
    int order = a->rank == STRING
                    ? memcmp(a->text, b->text, (size_t)(a->whole < b->whole ? a->whole : b->whole))
                    : 0;
    return order ? order : (a->whole > b->whole) - (a->whole < b->whole);
}

/* key_after(table, key?): the least key above `key`, or the least of all. */
static int key_after(lua_State *L) {
    lua_settop(L, 2);
    Key floor = lua_isnil(L, 2) ? (Key){.rank = POSITIVE} : read_key(L, 2), best = floor;
    if (floor.rank == POSITIVE && floor.whole < LUA_MAXINTEGER &&
        lua_rawgeti(L, 1, floor.whole + 1) != LUA_TNIL) {
        lua_pushinteger(L, floor.whole + 1);
        return 1;
    }
    lua_settop(L, 2);
    lua_settop(L, 4); /* the best key so far, and the key of the traversal */
    for (; lua_next(L, 1); lua_pop(L, 1)) {
        Key key = read_key(L, 4);
        if (compare(&key, &floor) > 0 && (lua_isnil(L, 3) || compare(&key, &best) < 0)) {
            best = key;
            lua_copy(L, 4, 3);
        }
    }
    return 1;
}

/* has_only_number_keys(table): if so, Lua's own order repeats. */
static int has_only_number_keys(lua_State *L) {
    bool numbers = true;
    for (lua_pushnil(L); numbers && lua_next(L, 1); lua_pop(L, 1))
        numbers = lua_type(L, -2) == LUA_TNUMBER;
    lua_pushboolean(L, numbers);
    return 1;
}

/* sorted_keys(table) */
static int sorted_keys(lua_State *L) {
    lua_settop(L, 1);
    lua_newtable(L);
    lua_Integer count = 0;
    for (lua_pushnil(L); lua_next(L, 1); lua_rawseti(L, 2, ++count)) lua_copy(L, -2, -1);
    Key *keys = lua_newuserdatauv(L, (size_t)count * sizeof *keys, 0);
    for (lua_Integer i = 0; i < count; i++) {
        lua_rawgeti(L, 2, i + 1);
        keys[i] = read_key(L, -1);
        keys[i].slot = i + 1;
        lua_pop(L, 1);
    }
    qsort(keys, (size_t)count, sizeof *keys, compare);
    lua_createtable(L, (int)count, 0);
    for (lua_Integer i = 0; i < count; i++) {
        lua_rawgeti(L, 2, keys[i].slot);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

/* Callers pass a table: these never reach a bot's hands. */
void open_key_order(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"key_after", key_after},
        {"has_only_number_keys", has_only_number_keys},
        {"sorted_keys", sorted_keys},
        {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
}
