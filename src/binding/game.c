/* tictactoe.Game. */
#include "binding/binding.h"
#include "core/position.h"

static inline Game *check_self(lua_State *L) {
    return check_object(L, 1, &GAME, "self");
}

Game *check_open_game(lua_State *L, int index) {
    Game *game = check_game(L, index);
    if (game->result != PLAYING) luaL_error(L, "there is no move to choose: the game is over");
    return game;
}

static inline Game *push_copy_of(lua_State *L, int index, const Game *game) {
    Game *copy = game_copy(push_bare_object(L, &GAME, game_size(game->rules)), game);
    lua_getmetatable(L, index);
    lua_setmetatable(L, -2);
    return copy;
}

Game *push_game_copy(lua_State *L, int index) {
    return push_copy_of(L, lua_absindex(L, index), check_game(L, index));
}

/* The value at `index` as a legal move, or NO_CELL. */
static inline int to_move(lua_State *L, int index, const Game *game) {
    lua_Integer cell;
    if (!to_integer(L, index, &cell) || cell < 1 || cell > game->rules->cells) return NO_CELL;
    return game_can_play(game, (int)cell - 1) ? (int)cell - 1 : NO_CELL;
}

/* Pushes why to_move refused. */
static const char *push_refusal(lua_State *L, int index, const Game *game) {
    const char *given = push_description(L, index);
    lua_Integer number;
    int cells = game->rules->cells;
    if (!to_integer(L, index, &number) || number < 1 || number > cells)
        lua_pushfstring(L, "cell must be a whole number from 1 to %d, got %s", cells, given);
    else if (game->result != PLAYING)
        lua_pushfstring(L, "cell %d cannot be played: the game is over", (int)number);
    else if (game_is_taken(game, (int)number - 1))
        lua_pushfstring(L, "cell %d is already taken", (int)number);
    else
        lua_pushfstring(
            L,
            "cell %d would float: the cell below it is empty (game:landing gives a column's cell)",
            (int)number);
    lua_remove(L, -2);
    return lua_tostring(L, -1);
}

static int play(lua_State *L) {
    Game *game = check_self(L);
    int cell = to_move(L, 2, game);
    if (UNLIKELY(cell == NO_CELL)) return luaL_error(L, "%s", push_refusal(L, 2, game));
    push_result(L, (int)game_play(game, cell));
    return 1;
}

static int can_play(lua_State *L) {
    const Game *game = check_self(L);
    lua_settop(L, 2);
    bool legal = to_move(L, 2, game) != NO_CELL;
    lua_pushboolean(L, legal);
    if (!legal) push_refusal(L, 2, game);
    return legal ? 1 : 2;
}

static int landing(lua_State *L) {
    const Game *game = check_self(L);
    const Shape *shape = &game->rules->shape;
    if (!shape->gravity) return luaL_error(L, "landing needs rules with gravity");
    push_cell(L, game_landing(game, (int)check_integer(L, 2, "column", 1, shape->width) - 1));
    return 1;
}

static int undo(lua_State *L) {
    Game *game = check_self(L);
    push_cell(L, game_history_length(game) > 0 ? game_undo(game) : NO_CELL);
    return 1;
}

static int reset(lua_State *L) {
    Game *game = check_self(L);
    game_start(game, game->rules);
    return 0;
}

static int clone(lua_State *L) {
    push_copy_of(L, 1, check_self(L));
    return 1;
}

static int turn(lua_State *L) {
    const Game *game = check_self(L);
    push_result(L, game->result == PLAYING ? game->mover : PLAYING);
    return 1;
}

static int ply(lua_State *L) {
    lua_pushinteger(L, check_self(L)->ply);
    return 1;
}

static int result(lua_State *L) {
    push_result(L, check_self(L)->result);
    return 1;
}

static inline bool is_dead(const Game *game) {
    return game->words == 1 ? game_is_dead(game, 1) : game_is_dead(game, game->words);
}

static int dead(lua_State *L) {
    lua_pushboolean(L, is_dead(check_self(L)));
    return 1;
}

static int winning_lines(lua_State *L) {
    const Game *game = check_self(L);
    int count = 0;
    lua_newtable(L);
    if (game->result == PLAYING) return 1;
    FOR_EACH_LINE (line, game->rules) {
        if (!line_is_complete(line, game_marks(game, opponent(game->mover)))) continue;
        push_set(L, line->set, game->words);
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

static int moves(lua_State *L) {
    const Game *game = check_self(L);
    Set legal;
    game_legal(game, legal.words, game->words);
    push_cell_array(L, legal.words, game->words);
    return 1;
}

static int history(lua_State *L) {
    const Game *game = check_self(L);
    lua_createtable(L, game_history_length(game), 0);
    for (int i = 0; i < game_history_length(game); i++) {
        lua_pushinteger(L, game_history(game)[i] + 1);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int at(lua_State *L) {
    const Game *game = check_self(L);
    int cell = check_cell(L, 2, game->rules->cells);
    bool o = set_has(game_marks(game, SIDE_O), cell);
    push_result(L, game_is_taken(game, cell) ? o : PLAYING);
    return 1;
}

static int marks(lua_State *L) {
    const Game *game = check_self(L);
    push_set(L, game_marks(game, check_side(L, 2, "side")), game->words);
    return 1;
}

static int empty(lua_State *L) {
    const Game *game = check_self(L);
    Set cells = game->rules->all;
    for (int i = 0; i < game->words; i++)
        cells.words[i] &= ~(game_marks(game, SIDE_X)[i] | game_marks(game, SIDE_O)[i]);
    push_set(L, cells.words, game->words);
    return 1;
}

static int threats(lua_State *L) {
    const Game *game = check_self(L);
    Set cells;
    game_threats(game, check_side(L, 2, "side"), cells.words, game->words);
    push_cell_array(L, cells.words, game->words);
    return 1;
}

/* A key is the rules' fingerprint in hex, a colon, and a letter for each cell. */
enum { KEY_PREFIX = 17 };

static void push_key(lua_State *L, const Rules *rules, char *key) {
    uint64_t fingerprint = rules_fingerprint(rules);
    for (int i = 0; i < KEY_PREFIX - 1; i++) key[i] = "0123456789abcdef"[fingerprint >> 4 * i & 15];
    key[KEY_PREFIX - 1] = ':';
    lua_pushlstring(L, key, KEY_PREFIX + rules->cells);
}

static int key(lua_State *L) {
    const Game *game = check_self(L);
    char text[KEY_PREFIX + MAX_CELLS];
    position_letters(game, text + KEY_PREFIX);
    push_key(L, game->rules, text);
    return 1;
}

static int canonical(lua_State *L) {
    const Game *game = check_self(L);
    char text[KEY_PREFIX + MAX_CELLS];
    const uint16_t *map = position_canonical(game, text + KEY_PREFIX);
    push_key(L, game->rules, text);
    lua_createtable(L, game->rules->cells, 0);
    for (int cell = 0; cell < game->rules->cells; cell++) {
        lua_pushinteger(L, map[cell] + 1);
        lua_rawseti(L, -2, cell + 1);
    }
    return 2;
}

static int tostring(lua_State *L) {
    push_board(L, check_self(L));
    return 1;
}

static int new_game(lua_State *L) {
    push_new_game(L, 1);
    return 1;
}

static int is_game(lua_State *L) {
    lua_pushboolean(L, to_object(L, 1, &GAME) != NULL);
    return 1;
}

/* core.position(rules, x_cells, o_cells): a game with no history, or nil and the reason. */
static int position(lua_State *L) {
    const Rules *rules = check_rules(L, 1, "rules");
    const Set sides[2] = {check_cells(L, 2, "X's cells", rules->cells),
                          check_cells(L, 3, "O's cells", rules->cells)};
    int cell = 0;
    char name[NAME_SIZE];
    Game *game = push_new_game(L, 1);
    lua_pushnil(L);
    FOR_EACH_CELL (shared, sides[SIDE_X].words, rules->words) {
        if (!set_has(sides[SIDE_O].words, shared)) continue;
        lua_pushfstring(L, "both sides have marked %s", write_cell_name(rules, shared, name));
        return 2;
    }
    switch (position_set_up(game, sides, &cell)) {
    case POSITION_OK: lua_pop(L, 1); return 1;
    case POSITION_WRONG_COUNTS:
        lua_pushfstring(
            L, "wrong counts: X has %d and O has %d, but they take turns and %c goes first",
            set_count(sides[SIDE_X].words, rules->words),
            set_count(sides[SIDE_O].words, rules->words), "XO"[rules->shape.first]);
        break;
    case POSITION_FLOATING:
        lua_pushfstring(L, "the mark on %s is floating: the cell below it is empty",
                        write_cell_name(rules, cell, name));
        break;
    case POSITION_PLAYED_ON: lua_pushliteral(L, "play went on after the game was won"); break;
    }
    return 2;
}

/* core.advance(game, cell, stop_dead): all that the referee needs of a move, in one call. Gives a
 * copy for the next player; or nil, why the game has ended, and its result or the refusal. */
static int advance(lua_State *L) {
    Game *game = check_game(L, 1);
    int cell = to_move(L, 2, game);
    if (cell != NO_CELL && game_play(game, cell) == PLAYING &&
        !(lua_toboolean(L, 3) && is_dead(game))) {
        push_copy_of(L, 1, game);
        return 1;
    }
    lua_settop(L, 2);
    lua_pushnil(L);
    if (cell == NO_CELL) {
        lua_pushliteral(L, "illegal");
        push_refusal(L, 2, game);
    } else {
        lua_pushstring(L, final_reason(game));
        lua_pushstring(L, final_result(game));
    }
    return 3;
}

const Type GAME = {
    .name = "tictactoe.Game",
    .wanted = "a game",
    .metamethods = (const luaL_Reg[]){{"__tostring", tostring}, {0}},
    .methods = (const luaL_Reg[]){{"play", play},
                                  {"can_play", can_play},
                                  {"landing", landing},
                                  {"undo", undo},
                                  {"reset", reset},
                                  {"clone", clone},
                                  {"turn", turn},
                                  {"ply", ply},
                                  {"result", result},
                                  {"dead", dead},
                                  {"winning_lines", winning_lines},
                                  {"moves", moves},
                                  {"history", history},
                                  {"at", at},
                                  {"marks", marks},
                                  {"empty", empty},
                                  {"threats", threats},
                                  {"key", key},
                                  {"canonical", canonical},
                                  {0}},
};

void open_game(lua_State *L) {
    define_type(L, &GAME);
    luaL_setfuncs(L,
                  (const luaL_Reg[]){{"new", new_game},
                                     {"is_game", is_game},
                                     {"position", position},
                                     {"advance", advance},
                                     {0}},
                  0);
    /* Lua adds the methods that it writes here, before it makes any rules. */
    lua_rawgetp(L, LUA_REGISTRYINDEX, &GAME);
    lua_getfield(L, -1, "__index");
    lua_setfield(L, -3, "game_methods");
    lua_pop(L, 1);
}
