/* The bots that answer at once, as callable objects, and the classic scores. */
#include <math.h>

#include "binding/binding.h"

typedef struct {
    Policy policy;
    Dice dice;
} Bot;

static const Type POLICY;
static const char *const KINDS[] = {"random", "classic", "lines", NULL};

const Policy *to_policy(lua_State *L, int index) {
    const Bot *bot = to_object(L, index, &POLICY);
    return bot ? &bot->policy : NULL;
}

static Weights read_weights(lua_State *L, int options) {
    Weights weights = CLASSIC_WEIGHTS;
    weights.open = number_field(L, options, "open", weights.open);
    weights.win = number_field(L, options, "win", weights.win);
    weights.block = number_field(L, options, "block", weights.block);
    weights.own = number_field(L, options, "own", weights.own);
    weights.other = number_field(L, options, "other", weights.other);
    return weights;
}

/* core.policy(kind, options) */
static int policy_new(lua_State *L) {
    PolicyKind kind = luaL_checkoption(L, 1, NULL, KINDS);
    Dice dice = dice_from_options(L, 2);
    Bot bot = {{kind, dice.seed, read_weights(L, 2)}, dice};
    *(Bot *)push_object(L, &POLICY, sizeof bot) = bot;
    return 1;
}

static int policy_call(lua_State *L) {
    Bot *bot = check_object(L, 1, &POLICY, "bot");
    uint64_t seed = roll_dice(L, &bot->dice, check_game(L, 2), 3);
    /* Checked after the roll, since a context's metamethods could have played on. */
    push_cell(L, policy_choose(&bot->policy, check_open_game(L, 2), seed));
    return 1;
}

static int policy_tostring(lua_State *L) {
    const Bot *bot = check_object(L, 1, &POLICY, "bot");
    lua_pushstring(L, KINDS[bot->policy.kind]);
    return 1;
}

static int is_policy(lua_State *L) {
    lua_pushboolean(L, to_policy(L, 1) != NULL);
    return 1;
}

/* core.scores(game, weights?). Whole scores are integers, so that they print as such. */
static int scores(lua_State *L) {
    const Game *game = check_object(L, 1, &GAME, "self");
    Weights weights = lua_isnoneornil(L, 2) ? CLASSIC_WEIGHTS : read_weights(L, 2);
    double values[MAX_CELLS];
    Set legal;
    game_legal(game, legal.words, game->words);
    PICK_KERNEL(game->rules->cpu, score_classic)(game, &weights, values);
    bool sparse = game->rules->shape.gravity;
    lua_createtable(L, sparse ? 0 : game->rules->cells, sparse ? game->rules->shape.width : 0);
    FOR_EACH_CELL (cell, legal.words, game->words) {
        double value = values[cell];
        if (fabs(value) <= SEED_MAX && value == (double)(lua_Integer)value)
            lua_pushinteger(L, (lua_Integer)value);
        else
            lua_pushnumber(L, value);
        lua_rawseti(L, -2, cell + 1);
    }
    return 1;
}

static const Type POLICY = {
    .name = "tictactoe.Policy",
    .wanted = "a built-in bot",
    .metamethods =
        (const luaL_Reg[]){{"__call", policy_call}, {"__tostring", policy_tostring}, {0}},
};

void open_policy(lua_State *L) {
    define_type(L, &POLICY);
    luaL_setfuncs(L,
                  (const luaL_Reg[]){
                      {"policy", policy_new}, {"is_policy", is_policy}, {"scores", scores}, {0}},
                  0);
}
