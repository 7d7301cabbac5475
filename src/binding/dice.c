/* Seeds. In a seeded game, a move follows from the bot's seed, the game's seed and the ply.
 * Outside one, a bot draws on a stream of its own, started from its seed or else from entropy. */
#include <sys/random.h>

#include "binding/binding.h"

static const Type DICE;

uint64_t entropy(lua_State *L) {
    uint64_t bits;
    if (getentropy(&bits, sizeof bits) != 0) luaL_error(L, "the system gave no random seed");
    return bits & SEED_MAX;
}

Dice dice_from_options(lua_State *L, int index) {
    lua_Integer seed = integer_field(L, index, "seed", -SEED_MAX, SEED_MAX, SEED_MAX + 1);
    if (seed > SEED_MAX) return (Dice){.stream = random_from(entropy(L))};
    return (Dice){true, random_mix(seed, 0), random_from(seed)};
}

uint64_t roll_dice(lua_State *L, Dice *dice, const Game *game, int context) {
    bool given = !lua_isnoneornil(L, context);
    if (given && !lua_istable(L, context)) bad_argument(L, context, "context", "a table");
    /* A game that drew its seed by chance must not disturb a bot that was given one. */
    if (given && !(dice->seeded && boolean_field(L, context, "unseeded"))) {
        lua_Integer seed = integer_field(L, context, "seed", -SEED_MAX, SEED_MAX, SEED_MAX + 1);
        if (seed <= SEED_MAX) return move_seed(dice->seed, seed, game);
    }
    return random_next(&dice->stream) & SEED_MAX;
}

/* core.dice(options) */
static int dice_new(lua_State *L) {
    Dice dice = dice_from_options(L, 1);
    *(Dice *)push_object(L, &DICE, sizeof dice) = dice;
    return 1;
}

/* dice:roll(game, context) */
static int dice_roll(lua_State *L) {
    Dice *dice = check_object(L, 1, &DICE, "self");
    lua_pushinteger(L, (lua_Integer)roll_dice(L, dice, check_open_game(L, 2), 3));
    return 1;
}

/* core.mix(seed, salt) */
static int mix(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)random_seed(check_seed(L, 1), check_seed(L, 2)));
    return 1;
}

static int new_seed(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)entropy(L));
    return 1;
}

static const Type DICE = {
    .name = "tictactoe.Dice",
    .wanted = "dice",
    .methods = (const luaL_Reg[]){{"roll", dice_roll}, {0}},
};

void open_dice(lua_State *L) {
    define_type(L, &DICE);
    luaL_setfuncs(
        L, (const luaL_Reg[]){{"dice", dice_new}, {"mix", mix}, {"entropy", new_seed}, {0}}, 0);
}
