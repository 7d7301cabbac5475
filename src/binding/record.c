/* The lines of a tournament's file, in the one form that we write. There are millions of them, and
 * a JSON library in Lua takes fifty times as long; it gets whatever these functions turn down. */
#include "binding/record.h"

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

/* Writes backwards from `end`, and returns the start. It spares a snprintf for each move. */
static char *write_whole(char *end, uint64_t value) {
    do *--end = (char)('0' + value % 10);
    while (value /= 10);
    return end;
}

static void add_whole(luaL_Buffer *line, uint64_t value) {
    char text[sizeof "18446744073709551615"], *end = text + sizeof text;
    const char *start = write_whole(end, value);
    luaL_addlstring(line, start, (size_t)(end - start));
}

static void add_cells(luaL_Buffer *line, const uint16_t *cells, int count) {
    char text[MAX_CELLS * sizeof "1024"], *end = text + sizeof text, *start = end;
    while (count-- > 0) {
        start = write_whole(start, cells[count] + 1U);
        if (count > 0) *--start = ',';
    }
    luaL_addlstring(line, start, (size_t)(end - start));
}

static inline void add_field(luaL_Buffer *line, const char *before, const char *value) {
    luaL_addlstring(line, before, strlen(before));
    luaL_addlstring(line, value, strlen(value));
}

void add_record(luaL_Buffer *lines, const Record *record) {
    luaL_addstring(lines, "{\"game\":");
    add_whole(lines, record->number);
    add_field(lines, ",\"X\":", record->x);
    add_field(lines, ",\"O\":", record->o);
    add_field(lines, ",\"result\":\"", record->result);
    add_field(lines, "\",\"reason\":\"", record->reason);
    luaL_addchar(lines, '"');
    if (record->opening != NO_OPENING) {
        luaL_addstring(lines, ",\"opening\":");
        add_whole(lines, (uint64_t)record->opening);
    }
    luaL_addstring(lines, ",\"moves\":[");
    add_cells(lines, record->moves, record->plies);
    add_field(lines, "]", record->more);
    luaL_addstring(lines, "}\n");
}

/* core.write_record(number, x, o, result, reason, opening?, moves, more): see Record. */
static int write_record(lua_State *L) {
    uint16_t moves[MAX_CELLS];
    const Record record = {
        check_seed(L, 1),
        luaL_checkstring(L, 2),
        luaL_checkstring(L, 3),
        luaL_checkstring(L, 4),
        luaL_checkstring(L, 5),
        lua_isnil(L, 6) ? NO_OPENING : (int)check_integer(L, 6, "opening", 0, MAX_CELLS),
        check_moves(L, 7, moves),
        moves,
        luaL_checkstring(L, 8),
    };
    luaL_Buffer line;
    luaL_buffinit(L, &line);
    add_record(&line, &record);
    luaL_pushresult(&line);
    return 1;
}

void open_record(lua_State *L) {
    luaL_setfuncs(
        L, (const luaL_Reg[]){{"read_record", read_record}, {"write_record", write_record}, {0}},
        0);
}
