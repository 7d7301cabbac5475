/* The lines of a tournament's file, in the one form that we write. There are millions of them, and
 * a JSON library in Lua takes fifty times as long; it gets whatever these functions turn down. */
#include "binding/binding.h"

enum { MAX_DIGITS = 16, MAX_TEXT = 1 << 13, USUAL_FIELDS = 7 };

/* Over a Lua string, whose closing NUL stops every loop. */
typedef struct {
    lua_State *L;
    const char *at;
    int cells;
} Scanner;

static bool skip(Scanner *scanner, char wanted) {
    if (*scanner->at != wanted) return false;
    scanner->at++;
    return true;
}

/* -1 if there is none. */
static lua_Integer scan_whole(Scanner *scanner) {
    const char *start = scanner->at;
    lua_Integer value = 0;
    while (*scanner->at >= '0' && *scanner->at <= '9' && scanner->at - start < MAX_DIGITS)
        value = value * 10 + (*scanner->at++ - '0');
    return scanner->at == start ? -1 : value;
}

static bool push_text(Scanner *scanner) {
    char text[MAX_TEXT];
    size_t length = 0;
    if (!skip(scanner, '"')) return false;
    while (!skip(scanner, '"')) {
        char letter = *scanner->at++;
        if (letter == '\\') {
            char code = *scanner->at++;
            letter = (char)(code == 'n'                   ? '\n'
                            : code == 't'                 ? '\t'
                            : code == '"' || code == '\\' ? code
                                                          : 0);
        }
        if (letter == 0 || length == MAX_TEXT) return false;
        text[length++] = letter;
    }
    lua_pushlstring(scanner->L, text, length);
    return true;
}

static bool push_cells(Scanner *scanner) {
    int cells[MAX_CELLS], count = 0;
    while (!skip(scanner, ']')) {
        if (count > 0 && !skip(scanner, ',')) return false;
        lua_Integer cell = scan_whole(scanner);
        if (cell < 1 || cell > scanner->cells || count == scanner->cells) return false;
        cells[count++] = (int)cell;
    }
    lua_createtable(scanner->L, count, 0);
    for (int i = 0; i < count; i++) {
        lua_pushinteger(scanner->L, cells[i]);
        lua_rawseti(scanner->L, -2, i + 1);
    }
    return true;
}

static bool push_value(Scanner *scanner) {
    if (*scanner->at == '"') return push_text(scanner);
    if (skip(scanner, '[')) return push_cells(scanner);
    lua_Integer whole = scan_whole(scanner);
    lua_pushinteger(scanner->L, whole);
    return whole >= 0;
}

/* core.read_record(line, cells): a JSON object without spaces, whose values are strings, whole
 * numbers, or arrays of cells. Gives nil for any other line. */
static int read_record(lua_State *L) {
    size_t length;
    const char *line = luaL_checklstring(L, 1, &length);
    Scanner scanner = {L, line, (int)check_integer(L, 2, "cells", 1, MAX_CELLS)};
    lua_createtable(L, 0, USUAL_FIELDS);
    for (char before = '{'; skip(&scanner, before); before = ',') {
        if (!push_text(&scanner) || !skip(&scanner, ':') || !push_value(&scanner)) return 0;
        lua_rawset(L, -3);
    }
    return *line == '{' && skip(&scanner, '}') && scanner.at == line + length;
}

/* core.write_cells(cells): "5,1,9". table.concat would call snprintf for each. */
static int write_cells(lua_State *L) {
    char text[MAX_CELLS * sizeof "1024"], *end = text + sizeof text, *start = end;
    if (!lua_istable(L, 1) || lua_rawlen(L, 1) > MAX_CELLS)
        bad_argument(L, 1, "cells", "a game's moves");
    for (int place = (int)lua_rawlen(L, 1); place > 0; place--) {
        if (start != end) *--start = ',';
        lua_rawgeti(L, 1, place);
        for (int cell = check_cell(L, -1, MAX_CELLS) + 1; cell > 0; cell /= 10)
            *--start = (char)('0' + cell % 10);
        lua_pop(L, 1);
    }
    lua_pushlstring(L, start, (size_t)(end - start));
    return 1;
}

void open_record(lua_State *L) {
    luaL_setfuncs(
        L, (const luaL_Reg[]){{"read_record", read_record}, {"write_cells", write_cells}, {0}}, 0);
}
