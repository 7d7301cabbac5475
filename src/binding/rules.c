/* tictactoe.Rules. Each rules object has a metatable of its own, and another for its games. That
 * makes `rules.width` and `game.rules` plain table look-ups, and keeps rules alive while a game is.
 */
#include "binding/binding.h"
#include "core/grid.h"

typedef struct {
    uint64_t fingerprint;
    Rules rules; /* its arrays follow */
} NamedRules;

/* What a rules object's metatable holds besides metamethods. */
enum { TEXT = 1, GAME_METATABLE };

static const Type RULES;

const Rules *check_rules(lua_State *L, int index, const char *name) {
    return &((NamedRules *)check_object(L, index, &RULES, name))->rules;
}

uint64_t rules_fingerprint(const Rules *rules) {
    return ((const NamedRules *)((const char *)rules - offsetof(NamedRules, rules)))->fingerprint;
}

static void push_kept(lua_State *L, int rules, int slot) {
    lua_getmetatable(L, rules);
    lua_rawgeti(L, -1, slot);
    lua_remove(L, -2);
}

Game *push_new_game(lua_State *L, int index) {
    const Rules *rules = check_rules(L, index, "rules");
    Game *game = game_start(push_bare_object(L, &GAME, game_size(rules)), rules);
    push_kept(L, index, GAME_METATABLE);
    lua_setmetatable(L, -2);
    return game;
}

static Shape read_shape(lua_State *L, int options, bool custom) {
    Shape shape = {.height = 1, .layers = 1, .misere = boolean_field(L, options, "misere")};
    lua_getfield(L, options, "first");
    shape.first = lua_isnil(L, -1) ? SIDE_X : check_side(L, -1, "first");
    lua_pop(L, 1);
    shape.width = (int)integer_field(L, options, custom ? "cells" : "width", 1, MAX_CELLS, 3);
    if (custom) return shape;
    shape.height = (int)integer_field(L, options, "height", 1, MAX_CELLS, 3);
    shape.layers = (int)integer_field(L, options, "layers", 1, MAX_CELLS, 1);
    shape.k = (int)integer_field(L, options, "k", 1, MAX_CELLS, 3);
    shape.gravity = boolean_field(L, options, "gravity");
    shape.exact = boolean_field(L, options, "exact");
    if (grid_cells(&shape) > MAX_CELLS)
        luaL_error(L, "a board has at most %d cells, got %d", MAX_CELLS, grid_cells(&shape));
    if (shape.gravity && shape.layers > 1)
        luaL_error(L, "gravity needs a flat board, got layers = %d", shape.layers);
    return shape;
}

/* Reads the array of lines at `index` into memory that it pushes. */
static LineList read_lines(lua_State *L, int index, int board_cells) {
    if (!lua_istable(L, index)) bad_argument(L, index, "lines", "an array of lines");
    size_t count = lua_rawlen(L, index), used = 0;
    if (count > MAX_LINES)
        luaL_error(L, "rules have at most %d lines, got %d", MAX_LINES, (int)count);
    size_t room = count * board_cells < MAX_LINE_CELLS ? count * board_cells : MAX_LINE_CELLS;
    uint16_t *lengths = push_memory(L, (count + room) * sizeof(uint16_t), sizeof(uint16_t));
    uint16_t *cells = lengths + count;
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, index, (int)i + 1);
        Set line = check_cells(L, lua_gettop(L), "each line", board_cells);
        lua_pop(L, 1);
        lengths[i] = (uint16_t)set_count(line.words, MAX_WORDS);
        if (lengths[i] == 0) luaL_error(L, "line %d has no cells", (int)i + 1);
        if (used + lengths[i] > room)
            luaL_error(L, "the lines have at most %d cells in all", MAX_LINE_CELLS);
        FOR_EACH_CELL (cell, line.words, MAX_WORDS) cells[used++] = (uint16_t)cell;
    }
    return (LineList){(int)count, lengths, cells};
}

static void set_integer(lua_State *L, const char *name, int value) {
    lua_pushinteger(L, value);
    lua_setfield(L, -2, name);
}

static void set_boolean(lua_State *L, const char *name, bool value) {
    lua_pushboolean(L, value);
    lua_setfield(L, -2, name);
}

static void set_fields(lua_State *L, const Rules *rules) {
    const Shape *shape = &rules->shape;
    set_integer(L, "cells", rules->cells);
    if (rules_are_grid(rules)) {
        set_integer(L, "width", shape->width);
        set_integer(L, "height", shape->height);
        set_integer(L, "layers", shape->layers);
        set_integer(L, "k", shape->k);
    }
    set_boolean(L, "gravity", shape->gravity);
    set_boolean(L, "misere", shape->misere);
    set_boolean(L, "exact", shape->exact);
    push_result(L, (int)shape->first);
    lua_setfield(L, -2, "first");
}

/* Gives the rules on top of the stack their two metatables. */
static void dress(lua_State *L, const Rules *rules, int text) {
    int object = lua_gettop(L);
    push_metatable_copy(L, &RULES);
    set_fields(L, rules);
    lua_pop(L, 1);
    lua_pushvalue(L, text);
    lua_rawseti(L, -2, TEXT);
    push_metatable_copy(L, &GAME);
    lua_pushvalue(L, object);
    lua_setfield(L, -2, "rules");
    lua_pop(L, 1);
    lua_rawseti(L, -2, GAME_METATABLE);
    lua_setmetatable(L, object);
}

/* core.rules(description, text): `text` is what tostring will give. */
static int rules_new(lua_State *L) {
    size_t length;
    luaL_checktype(L, 1, LUA_TTABLE);
    const char *text = luaL_checklstring(L, 2, &length);
    lua_settop(L, 2);
    lua_getfield(L, 1, "lines");
    bool custom = !lua_isnil(L, 3);
    Shape shape = read_shape(L, 1, custom);
    LineList lines = custom ? read_lines(L, 3, shape.width) : (LineList){0};
    size_t size = rules_size(&shape, custom ? &lines : NULL);
    if (size == 0 && custom) return luaL_error(L, "there is no line to complete: lines is empty");
    if (size == 0)
        return luaL_error(L, "there is no line to complete: k = %d does not fit the board",
                          shape.k);

    NamedRules *named = push_bare_object(L, &RULES, offsetof(NamedRules, rules) + size);
    rules_build(&named->rules, &shape, custom ? &lines : NULL);
    named->fingerprint = 0;
    for (size_t i = 0; i < length; i++)
        named->fingerprint = random_mix(named->fingerprint, (unsigned char)text[i]);
    dress(L, &named->rules, 2);
    return 1;
}

static int is_rules(lua_State *L) {
    lua_pushboolean(L, to_object(L, 1, &RULES) != NULL);
    return 1;
}

static int rules_tostring(lua_State *L) {
    check_rules(L, 1, "self");
    push_kept(L, 1, TEXT);
    return 1;
}

static int rules_assign(lua_State *L) {
    return luaL_error(L, "rules cannot be changed, so %s cannot be set", push_description(L, 2));
}

static int rules_lines(lua_State *L) {
    const Rules *rules = check_rules(L, 1, "self");
    int cell = lua_isnoneornil(L, 2) ? NO_CELL : check_cell(L, 2, rules->cells);
    int first = cell == NO_CELL ? 0 : (int)rules->first_crossing[cell];
    int count = cell == NO_CELL ? rules->line_count : (int)rules->first_crossing[cell + 1] - first;
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        int line = cell == NO_CELL ? i : rules->crossings[first + i].line;
        push_set(L, rules->lines[line].set, rules->words);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

/* From 0; anything far off the board becomes -1. */
static int check_coordinate(lua_State *L, int index, const char *name) {
    lua_Integer value;
    if (!to_integer(L, index, &value)) bad_argument(L, index, name, "a whole number");
    return value >= 1 && value <= MAX_CELLS ? (int)value - 1 : -1;
}

static int rules_cell(lua_State *L) {
    const Rules *rules = check_rules(L, 1, "self");
    if (lua_type(L, 2) == LUA_TSTRING && lua_isnoneornil(L, 3)) {
        push_cell(L, read_cell_name(rules, lua_tostring(L, 2), lua_rawlen(L, 2)));
        return 1;
    }
    Point at = {0};
    at.x = check_coordinate(L, 2, "column");
    at.y = check_coordinate(L, 3, "row");
    if (!lua_isnoneornil(L, 4)) at.z = check_coordinate(L, 4, "layer");
    push_cell(L, grid_cell(&rules->shape, at));
    return 1;
}

static int rules_coords(lua_State *L) {
    const Rules *rules = check_rules(L, 1, "self");
    Point at = grid_point(&rules->shape, check_cell(L, 2, rules->cells));
    lua_pushinteger(L, at.x + 1);
    lua_pushinteger(L, at.y + 1);
    lua_pushinteger(L, at.z + 1);
    return 3;
}

static int rules_name(lua_State *L) {
    const Rules *rules = check_rules(L, 1, "self");
    char name[NAME_SIZE];
    lua_pushstring(L, write_cell_name(rules, check_cell(L, 2, rules->cells), name));
    return 1;
}

static const Type RULES = {
    .name = "tictactoe.Rules",
    .wanted = "rules",
    .metamethods =
        (const luaL_Reg[]){{"__tostring", rules_tostring}, {"__newindex", rules_assign}, {0}},
    .methods = (const luaL_Reg[]){{"lines", rules_lines},
                                  {"cell", rules_cell},
                                  {"coords", rules_coords},
                                  {"name", rules_name},
                                  {0}},
};

void open_rules(lua_State *L) {
    define_type(L, &RULES);
    luaL_setfuncs(L, (const luaL_Reg[]){{"rules", rules_new}, {"is_rules", is_rules}, {0}}, 0);
    set_integer(L, "MAX_CELLS", MAX_CELLS);
    set_integer(L, "MAX_LINES", MAX_LINES);
    set_integer(L, "MAX_LINE_CELLS", MAX_LINE_CELLS);
}
