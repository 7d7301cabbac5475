/* tictactoe.Set: an immutable set of cells. */
#include "binding/binding.h"

static const Type SET;

static const Word *check_set(lua_State *L, int index, const char *name) {
    return check_object(L, index, &SET, name);
}

void push_set(lua_State *L, const Word *cells, int words) {
    memcpy(push_object(L, &SET, sizeof(Set)), cells, words * sizeof(Word));
}

void push_cell_array(lua_State *L, const Word *cells, int words) {
    lua_createtable(L, set_count(cells, words), 0);
    int count = 0;
    FOR_EACH_CELL (cell, cells, words) {
        lua_pushinteger(L, cell + 1);
        lua_rawseti(L, -2, ++count);
    }
}

Set check_cells(lua_State *L, int index, const char *name, int cells) {
    const Set *given = to_object(L, index, &SET);
    if (given && set_next(given->words, MAX_WORDS, cells) == NO_CELL) return *given;
    if (!lua_istable(L, index)) bad_argument(L, index, name, "an array of the board's cells");
    Set set = {0};
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TNUMBER) bad_argument(L, -2, "each key of an array", "a number");
        set_add(set.words, check_cell(L, -1, cells));
    }
    return set;
}

static int set_new(lua_State *L) {
    Set set = lua_isnoneornil(L, 1) ? (Set){0} : check_cells(L, 1, "cells", MAX_CELLS);
    push_set(L, set.words, MAX_WORDS);
    return 1;
}

static int is_set(lua_State *L) {
    lua_pushboolean(L, to_object(L, 1, &SET) != NULL);
    return 1;
}

typedef enum { UNION, INTERSECTION, DIFFERENCE } Operator;

ALWAYS_INLINE int combine(lua_State *L, Operator operation) {
    const Word *a = check_set(L, 1, "left operand"), *b = check_set(L, 2, "right operand");
    Word *result = push_object(L, &SET, sizeof(Set));
    for (int i = 0; i < MAX_WORDS; i++)
        result[i] =
            operation == UNION ? a[i] | b[i] : a[i] & (operation == DIFFERENCE ? ~b[i] : b[i]);
    return 1;
}

static int set_union(lua_State *L) {
    return combine(L, UNION);
}

static int set_intersection(lua_State *L) {
    return combine(L, INTERSECTION);
}

static int set_difference(lua_State *L) {
    return combine(L, DIFFERENCE);
}

static bool operands_equal(lua_State *L) {
    const Set *a = to_object(L, 1, &SET), *b = to_object(L, 2, &SET);
    return a && b && memcmp(a, b, sizeof(Set)) == 0;
}

static bool operands_nest(lua_State *L) {
    const Word *part = check_set(L, 1, "left operand");
    return set_is_subset(part, check_set(L, 2, "right operand"), MAX_WORDS);
}

static int set_equal(lua_State *L) {
    lua_pushboolean(L, operands_equal(L));
    return 1;
}

static int set_subset(lua_State *L) {
    lua_pushboolean(L, operands_nest(L));
    return 1;
}

static int set_proper_subset(lua_State *L) {
    lua_pushboolean(L, operands_nest(L) && !operands_equal(L));
    return 1;
}

static int set_length(lua_State *L) {
    lua_pushinteger(L, set_count(check_set(L, 1, "self"), MAX_WORDS));
    return 1;
}

static int set_tostring(lua_State *L) {
    const Word *set = check_set(L, 1, "self");
    luaL_Buffer text;
    luaL_buffinit(L, &text);
    luaL_addchar(&text, '{');
    int first = set_next(set, MAX_WORDS, 0);
    FOR_EACH_CELL (cell, set, MAX_WORDS) {
        lua_pushfstring(L, cell == first ? "%d" : ", %d", cell + 1);
        luaL_addvalue(&text);
    }
    luaL_addchar(&text, '}');
    luaL_pushresult(&text);
    return 1;
}

static int set_contains(lua_State *L) {
    const Word *set = check_set(L, 1, "self");
    lua_pushboolean(L, set_has(set, check_cell(L, 2, MAX_CELLS)));
    return 1;
}

static int set_cells(lua_State *L) {
    push_cell_array(L, check_set(L, 1, "self"), MAX_WORDS);
    return 1;
}

static int set_step(lua_State *L) {
    const Word *set = check_set(L, 1, "set");
    push_cell(L, set_next(set, MAX_WORDS, (int)check_integer(L, 2, "cell", 0, MAX_CELLS)));
    return 1;
}

static int set_each(lua_State *L) {
    check_set(L, 1, "self");
    lua_pushcfunction(L, set_step);
    lua_pushvalue(L, 1);
    lua_pushinteger(L, 0);
    return 3;
}

static const Type SET = {
    .name = "tictactoe.Set",
    .wanted = "a set",
    .metamethods = (const luaL_Reg[]){{"__add", set_union},
                                      {"__mul", set_intersection},
                                      {"__sub", set_difference},
                                      {"__eq", set_equal},
                                      {"__le", set_subset},
                                      {"__lt", set_proper_subset},
                                      {"__len", set_length},
                                      {"__tostring", set_tostring},
                                      {0}},
    .methods =
        (const luaL_Reg[]){{"has", set_contains}, {"cells", set_cells}, {"each", set_each}, {0}},
};

void open_set(lua_State *L) {
    define_type(L, &SET);
    luaL_setfuncs(L, (const luaL_Reg[]){{"set", set_new}, {"is_set", is_set}, {0}}, 0);
}
