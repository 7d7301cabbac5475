#include "binding/arguments.h"

#include <math.h>
#include <stdio.h>

#include "core/random.h"

static void push_quoted(lua_State *L, const char *text, size_t length) {
    enum { LONGEST = 60 };
    char shown[LONGEST + 1] = {0};
    for (size_t i = 0; i < length && i < LONGEST; i++)
        shown[i] = (char)(text[i] >= ' ' && text[i] <= '~' ? text[i] : '?');
    lua_pushfstring(L, "\"%s%s\"", shown, length > LONGEST ? "..." : "");
}

const char *push_description(lua_State *L, int index) {
    switch (lua_type(L, index)) {
    case LUA_TNONE:
    case LUA_TNIL: lua_pushliteral(L, "nil"); break;
    case LUA_TBOOLEAN: lua_pushstring(L, lua_toboolean(L, index) ? "true" : "false"); break;
    case LUA_TNUMBER: lua_pushvalue(L, index); break;
    case LUA_TSTRING: push_quoted(L, lua_tostring(L, index), lua_rawlen(L, index)); break;
    default: lua_pushfstring(L, "a %s", luaL_typename(L, index));
    }
    return lua_tostring(L, -1);
}

void bad_argument(lua_State *L, int index, const char *name, const char *wanted) {
    const char *hint = strcmp(name, "self") == 0 ? " (call methods with a colon)" : "";
    luaL_error(L, "%s must be %s, got %s%s", name, wanted, push_description(L, index), hint);
    __builtin_unreachable();
}

void bad_integer(lua_State *L, int index, const char *name, lua_Integer low, lua_Integer high) {
    char wanted[80];
    (void)snprintf(wanted, sizeof wanted, "a whole number from %lld to %lld", (long long)low,
                   (long long)high);
    bad_argument(L, index, name, wanted);
}

int check_moves(lua_State *L, int index, uint16_t moves[MAX_CELLS]) {
    if (!lua_istable(L, index) || lua_rawlen(L, index) > MAX_CELLS)
        bad_argument(L, index, "moves", "a game's cells");
    const int count = (int)lua_rawlen(L, index);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, index, i + 1);
        moves[i] = (uint16_t)check_cell(L, -1, MAX_CELLS);
        lua_pop(L, 1);
    }
    return count;
}

uint64_t check_seed(lua_State *L, int index) {
    return check_integer(L, index, "seed", -SEED_MAX, SEED_MAX);
}

Side check_side(lua_State *L, int index, const char *name) {
    const char *text = lua_type(L, index) == LUA_TSTRING ? lua_tostring(L, index) : "";
    if ((text[0] != 'X' && text[0] != 'O') || lua_rawlen(L, index) != 1)
        bad_argument(L, index, name, "\"X\" or \"O\"");
    return text[0] == 'X' ? SIDE_X : SIDE_O;
}

/* Pushes the field, and returns whether it is set. */
static bool push_field(lua_State *L, int index, const char *name) {
    if (!lua_istable(L, index)) bad_argument(L, index, "options", "a table");
    lua_getfield(L, index, name);
    return !lua_isnil(L, -1);
}

lua_Integer integer_field(lua_State *L, int index, const char *name, lua_Integer low,
                          lua_Integer high, lua_Integer fallback) {
    lua_Integer value =
        push_field(L, index, name) ? check_integer(L, -1, name, low, high) : fallback;
    lua_pop(L, 1);
    return value;
}

double number_field(lua_State *L, int index, const char *name, double fallback) {
    double value = fallback;
    if (push_field(L, index, name)) {
        value = lua_tonumber(L, -1);
        if (lua_type(L, -1) != LUA_TNUMBER || isnan(value)) bad_argument(L, -1, name, "a number");
    }
    lua_pop(L, 1);
    return value;
}

bool boolean_field(lua_State *L, int index, const char *name) {
    if (push_field(L, index, name) && !lua_isboolean(L, -1))
        bad_argument(L, -1, name, "true or false");
    bool value = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return value;
}
