/* Reading arguments. A bad one raises "<name> must be <wanted>, got <value>". */
#ifndef TICTACTOE_ARGUMENTS_H
#define TICTACTOE_ARGUMENTS_H

#include "binding/object.h"
#include "core/game.h"

/* Pushes a short, printable description of any value, and returns it. */
const char *push_description(lua_State *L, int index);

_Noreturn void bad_argument(lua_State *L, int index, const char *name, const char *wanted);
_Noreturn void bad_integer(lua_State *L, int index, const char *name, lua_Integer low,
                           lua_Integer high);

static inline void *check_object(lua_State *L, int index, const Type *type, const char *name) {
    void *value = to_object(L, index, type);
    if (UNLIKELY(!value)) bad_argument(L, index, name, type->wanted);
    return value;
}

static inline lua_Integer check_integer(lua_State *L, int index, const char *name, lua_Integer low,
                                        lua_Integer high) {
    lua_Integer value;
    if (UNLIKELY(!to_integer(L, index, &value) || value < low || value > high))
        bad_integer(L, index, name, low, high);
    return value;
}

/* Lua's cells count from 1, C's from 0. */
static inline int check_cell(lua_State *L, int index, int cells) {
    return (int)check_integer(L, index, "cell", 1, cells) - 1;
}

/* NO_CELL becomes nil. */
static inline void push_cell(lua_State *L, int cell) {
    if (cell == NO_CELL)
        lua_pushnil(L);
    else
        lua_pushinteger(L, cell + 1);
}

/* Reads an array of cells, and returns how many. */
int check_moves(lua_State *L, int index, uint16_t moves[MAX_CELLS]);

uint64_t check_seed(lua_State *L, int index);
Side check_side(lua_State *L, int index, const char *name);

/* NULL while playing. A Side is a Result too. */
static inline const char *result_name(int result) {
    static const char *const names[] = {"X", "O", "draw", NULL};
    return names[result];
}

static inline void push_result(lua_State *L, int result) {
    lua_pushstring(L, result_name(result));
}

/* Fields of the options table at `index`; each gives `fallback` for nil. */
lua_Integer integer_field(lua_State *L, int index, const char *name, lua_Integer low,
                          lua_Integer high, lua_Integer fallback);
double number_field(lua_State *L, int index, const char *name, double fallback);
bool boolean_field(lua_State *L, int index, const char *name);

#endif
