/* Cells and boards as text. A cell is "b2", "b2:3" on the third layer, or its number under custom
 * lines. Columns after z are aa, ab, ... */
#include <stdio.h>

#include "binding/binding.h"
#include "core/grid.h"
#include "core/position.h"

static int write_column(int x, char *letters) {
    int length = x < 26 ? 0 : write_column(x / 26 - 1, letters);
    letters[length] = (char)('a' + x % 26);
    letters[length + 1] = '\0';
    return length + 1;
}

/* Between y from 0 at the top and a row's number, in either direction. */
static int flip_row(const Shape *shape, int row) {
    return shape->gravity ? shape->height - 1 - row : row;
}

const char *write_cell_name(const Rules *rules, int cell, char name[NAME_SIZE]) {
    const Shape *shape = &rules->shape;
    Point at = grid_point(shape, cell);
    int length = rules_are_grid(rules) ? write_column(at.x, name) : 0;
    int number = rules_are_grid(rules) ? flip_row(shape, at.y) + 1 : cell + 1;
    (void)snprintf(name + length, NAME_SIZE - length, shape->layers > 1 ? "%d:%d" : "%d", number,
                   at.z + 1);
    return name;
}

/* Reads digits in base 10 or 26, or gives 0. A value past any board stops growing. */
static int read_digits(const char **text, char zero, char low, char high, int base) {
    int value = 0;
    for (;; ++*text) {
        int digit = base == 26 ? **text | 0x20 : **text;
        if (digit < low || digit > high) return value;
        if (value <= MAX_CELLS) value = value * base + digit - zero;
    }
}

static int read_number(const char **text) {
    return read_digits(text, '0', '0', '9', 10);
}

int read_cell_name(const Rules *rules, const char *name, size_t length) {
    const char *text = name;
    Point at = {0};
    if (rules_are_grid(rules)) {
        at.x = read_digits(&text, 'a' - 1, 'a', 'z', 26) - 1;
        at.y = flip_row(&rules->shape, read_number(&text) - 1);
    } else {
        at.x = read_number(&text) - 1;
    }
    if (rules->shape.layers > 1) {
        if (*text++ != ':') return NO_CELL;
        at.z = read_number(&text) - 1;
    }
    return text == name + length ? grid_cell(&rules->shape, at) : NO_CELL;
}

static void add_padded(luaL_Buffer *text, const char *word, int width) {
    for (int i = (int)strlen(word); i < width; i++) luaL_addchar(text, ' ');
    luaL_addstring(text, word);
}

/* Row -1 is the header. */
static void add_row(luaL_Buffer *text, const Shape *shape, const char *letters, int y) {
    char word[NAME_SIZE], label[NAME_SIZE] = "";
    int label_width = snprintf(word, sizeof word, "%d", shape->height);
    int cell_width = 1 + write_column(shape->width - 1, word);
    if (y >= 0) (void)snprintf(label, sizeof label, "%d", flip_row(shape, y) + 1);
    for (int z = 0; z < shape->layers; z++) {
        add_padded(text, label, label_width + (z > 0 ? 3 : 0));
        for (int x = 0; x < shape->width; x++) {
            if (y < 0)
                write_column(x, word);
            else
                word[0] = letters[grid_cell(shape, (Point){x, y, z})], word[1] = '\0';
            add_padded(text, word, cell_width);
        }
    }
}

void push_board(lua_State *L, const Game *game) {
    const Rules *rules = game->rules;
    char letters[MAX_CELLS];
    position_letters(game, letters);
    if (!rules_are_grid(rules)) {
        lua_pushlstring(L, letters, rules->cells);
        return;
    }
    luaL_Buffer text;
    luaL_buffinit(L, &text);
    for (int y = -1; y < rules->shape.height; y++) {
        if (y >= 0) luaL_addchar(&text, '\n');
        add_row(&text, &rules->shape, letters, y);
    }
    luaL_pushresult(&text);
}
