/* A tournament's tally, and the batch loop that feeds it the games of instant bots. */
#include "ai/match.h"
#include "ai/ratings.h"
#include "binding/record.h"

enum { MAX_PLAYERS = 1 << 12, MAX_OPENINGS = 1 << 24 };

static const Type TALLY;

static GameTally *check_self(lua_State *L) {
    return check_object(L, 1, &TALLY, "self");
}

static size_t check_pairing(lua_State *L, const GameTally *tally) {
    return (size_t)check_integer(L, 2, "pairing", 1, (lua_Integer)tally->pairing_count) - 1;
}

static int check_length(lua_State *L, int index, const char *name, size_t most) {
    if (!lua_istable(L, index) || lua_rawlen(L, index) > most)
        bad_argument(L, index, name, "a shorter array");
    return (int)lua_rawlen(L, index);
}

static lua_Integer check_item(lua_State *L, int array, int place, const char *name,
                              lua_Integer most) {
    lua_rawgeti(L, array, place + 1);
    lua_Integer item = check_integer(L, -1, name, 1, most);
    lua_pop(L, 1);
    return item;
}

/* core.tally(first_players, second_players, games, openings) */
static int tally_new(lua_State *L) {
    int pairings = check_length(L, 1, "first players", (size_t)MAX_PLAYERS * MAX_PLAYERS);
    check_length(L, 2, "second players", (size_t)pairings);
    uint64_t games = (uint64_t)check_integer(L, 3, "games", 1, INT32_MAX);
    size_t openings = (size_t)check_integer(L, 4, "openings", 1, MAX_OPENINGS);
    GameTally *tally = push_object(L, &TALLY, tally_size((size_t)pairings, games, openings));
    tally_init(tally, (size_t)pairings, games, openings);
    for (int i = 0; i < pairings; i++) {
        tally->pairings[i].first = (uint32_t)check_item(L, 1, i, "player", MAX_PLAYERS) - 1;
        tally->pairings[i].second = (uint32_t)check_item(L, 2, i, "player", MAX_PLAYERS) - 1;
    }
    return 1;
}

/* tally:add(pairing, index, x_score, moves) */
static int add(lua_State *L) {
    GameTally *tally = check_self(L);
    size_t pairing = check_pairing(L, tally);
    uint64_t index = (uint64_t)check_integer(L, 3, "index", 0, INT32_MAX);
    uint32_t x_score = (uint32_t)check_integer(L, 4, "score", 0, 2);
    uint16_t moves[MAX_CELLS];
    const int plies = check_moves(L, 5, moves);
    tally_add(tally, pairing, index, x_score, digest_moves(moves, plies));
    return 0;
}

/* Returns how many moves the opening has. */
static int start_game(lua_State *L, Game *game, const Rules *rules, int openings, uint64_t index) {
    game_start(game, rules);
    size_t count = lua_rawlen(L, openings);
    if (count == 0) return NO_OPENING;
    uint16_t moves[MAX_CELLS];
    lua_rawgeti(L, openings, (int)(index / 2 % count) + 1);
    const int plies = check_moves(L, -1, moves);
    for (int i = 0; i < plies; i++) {
        if (moves[i] >= rules->cells || !game_can_play(game, moves[i]))
            bad_argument(L, -1, "opening", "legal moves");
        game_play(game, moves[i]);
    }
    lua_pop(L, 1);
    return plies;
}

/* tally:play(pairing, index, count, number, seed, rules, openings, first_bot, second_bot, ...):
 * plays and adds `count` games of a pairing, from the one with this index in it and this number
 * overall. Given the two players' names as JSON, it returns the games' lines. */
static int play(lua_State *L) {
    GameTally *tally = check_self(L);
    size_t pairing = check_pairing(L, tally);
    uint64_t index = (uint64_t)check_integer(L, 3, "index", 0, INT32_MAX);
    uint64_t end = index + (uint64_t)check_integer(L, 4, "count", 0, INT32_MAX);
    uint64_t number = check_seed(L, 5), seed = check_seed(L, 6);
    const Rules *rules = check_rules(L, 7, "rules");
    check_length(L, 8, "openings", MAX_OPENINGS);
    const Policy *first = to_policy(L, 9), *second = to_policy(L, 10);
    if (!first || !second) bad_argument(L, first ? 10 : 9, "bot", "an instant bot");
    const Policy *const sides[2][2] = {{first, second}, {second, first}};
    const char *const names[2] = {lua_tostring(L, 11), lua_tostring(L, 12)};
    GameSpace space;
    Game *game = &space.game;
    luaL_Buffer lines;
    luaL_buffinit(L, &lines);
    for (; index < end; index++, number++) {
        const int opening = start_game(L, game, rules, 8, index);
        const unsigned x = index % 2;
        Outcome outcome =
            PICK_KERNEL(rules->cpu, match_play)(game, sides[x], random_seed(seed, number));
        tally_add(tally, pairing, index, outcome.x_score, outcome.digest);
        if (names[0] && names[1])
            add_record(&lines,
                       &(Record){number, names[x], names[!x], final_result(game),
                                 final_reason(game), opening, game->ply, game_history(game), ""});
    }
    luaL_pushresult(&lines);
    return 1;
}

/* tally:counts(pairing): the first player's losses, draws and wins; repeats; the five pair counts.
 */
static int counts(lua_State *L) {
    const GameTally *tally = check_self(L);
    const PairingCounts *pairing = &tally->pairings[check_pairing(L, tally)];
    for (int score = 0; score < 3; score++) lua_pushinteger(L, (lua_Integer)pairing->games[score]);
    lua_pushinteger(L, (lua_Integer)pairing->repeats);
    for (int score = 0; score < 5; score++) lua_pushinteger(L, (lua_Integer)pairing->pairs[score]);
    return 9;
}

/* tally:distinct(): the count, and whether it has reached its cap. */
static int distinct(lua_State *L) {
    const GameTally *tally = check_self(L);
    lua_pushinteger(L, (lua_Integer)tally->distinct);
    lua_pushboolean(L, tally->distinct == TALLY_MAX_DISTINCT);
    return 2;
}

static void push_numbers(lua_State *L, const double *numbers, size_t count) {
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        lua_pushnumber(L, numbers[i]);
        lua_rawseti(L, -2, (int)i + 1);
    }
}

/* tally:ratings(players, discount_repeats): each player's Elo, and each one's margin. */
static int ratings(lua_State *L) {
    const GameTally *tally = check_self(L);
    size_t players = (size_t)check_integer(L, 2, "players", 1, MAX_PLAYERS);
    for (size_t i = 0; i < tally->pairing_count; i++) {
        if (tally->pairings[i].first >= players || tally->pairings[i].second >= players)
            bad_argument(L, 2, "players", "the whole field");
    }
    bool discount_repeats = lua_toboolean(L, 3);
    size_t doubles = 2 * players + ratings_scratch(players, tally->pairing_count);
    double *elo = push_memory(L, doubles * sizeof *elo, sizeof *elo), *margin = elo + players;
    ratings_fit(tally, players, discount_repeats, margin + players, elo, margin);
    push_numbers(L, elo, players);
    push_numbers(L, margin, players);
    return 2;
}

static const Type TALLY = {
    .name = "tictactoe.Tally",
    .wanted = "a tally",
    .methods = (const luaL_Reg[]){{"add", add},
                                  {"play", play},
                                  {"counts", counts},
                                  {"distinct", distinct},
                                  {"ratings", ratings},
                                  {0}},
};

void open_match(lua_State *L) {
    define_type(L, &TALLY);
    luaL_setfuncs(L, (const luaL_Reg[]){{"tally", tally_new}, {0}}, 0);
}
