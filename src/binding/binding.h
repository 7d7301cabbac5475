/* What the binding's files offer one another. Each open_* adds its functions to the module's
 * table, which is on top of the stack. */
#ifndef TICTACTOE_BINDING_H
#define TICTACTOE_BINDING_H

#include "ai/budget.h"
#include "ai/policy.h"
#include "binding/arguments.h"

void open_interrupts(lua_State *L);
void open_set(lua_State *L);
void open_rules(lua_State *L);
void open_game(lua_State *L);
void open_dice(lua_State *L);
void open_policy(lua_State *L);
void open_counting(lua_State *L);
void open_match(lua_State *L);
void open_record(lua_State *L);
void open_solver(lua_State *L);
void open_engine(lua_State *L);

/* set.c */
void push_set(lua_State *L, const Word *cells, int words);
void push_cell_array(lua_State *L, const Word *cells, int words);
/* Reads a set, or an array of cells up to `cells`. */
Set check_cells(lua_State *L, int index, const char *name, int cells);

/* rules.c */
const Rules *check_rules(lua_State *L, int index, const char *name);
/* Differs between rules, and is the same in every run. */
uint64_t rules_fingerprint(const Rules *rules);
/* Pushes an empty game under the rules at `index`. */
Game *push_new_game(lua_State *L, int index);

/* names.c */
enum { NAME_SIZE = 24 };
const char *write_cell_name(const Rules *rules, int cell, char name[NAME_SIZE]);
int read_cell_name(const Rules *rules, const char *name, size_t length);
void push_board(lua_State *L, const Game *game);

/* game.c. A game's Rules live as long as Lua can reach the game. */
extern const Type GAME;
static inline Game *check_game(lua_State *L, int index) {
    return check_object(L, index, &GAME, "game");
}
/* As check_game, for a bot: refuses a game that is over. */
Game *check_open_game(lua_State *L, int index);
Game *push_game_copy(lua_State *L, int index);
/* How a game that is over, or dead, ended. */
static inline const char *final_result(const Game *game) {
    return result_name(game->result == PLAYING ? DRAWN : game->result);
}
static inline const char *final_reason(const Game *game) {
    return game->result == PLAYING ? "dead" : game->result == DRAWN ? "full" : "line";
}

/* dice.c: where a bot's randomness comes from. */
typedef struct {
    bool seeded;
    uint64_t seed; /* the bot's option, or 0 */
    Random stream; /* for moves outside a seeded game */
} Dice;
/* From the `seed` field of the options table at `index`. */
Dice dice_from_options(lua_State *L, int index);
/* The seed of the move about to be chosen; `context` is the index of a bot's context, or of nil. */
uint64_t roll_dice(lua_State *L, Dice *dice, const Game *game, int context);
uint64_t entropy(lua_State *L);

/* policy.c. NULL if the value is not `random`, `classic` or `lines`. */
const Policy *to_policy(lua_State *L, int index);

/* interrupt.c: long work that Ctrl-C, or any other hook's error, can stop. */
/* Makes the budget poll Lua's hooks. Spend it on the calling thread only. */
void watch_interrupts(lua_State *L, Budget *budget);
/* Call when the work has unwound, before pushing anything: raises the hook's error, if any. */
void raise_if_interrupted(lua_State *L, const Budget *budget);

#endif
