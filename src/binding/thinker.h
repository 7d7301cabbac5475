/* A thinker as a Lua object: a bot's options and working memory, for one set of rules. */
#ifndef TICTACTOE_BINDING_THINKER_H
#define TICTACTOE_BINDING_THINKER_H

#include "ai/thinker.h"
#include "binding/binding.h"

typedef struct {
    Choose *choose;
    void *state;
    const Rules *rules;
    uint64_t nodes; /* the limits of one move */
    double seconds;
    bool fractional; /* its scores are not whole numbers */
    bool must_prove; /* a choice with no result is a failure */
    bool busy;
} Thinker;

/* Both read the arguments (game, options). The first pushes a thinker with no state yet; the second
 * gives the one on top of the stack its working memory. */
Thinker *push_thinker(lua_State *L, Choose *choose);
void *attach_memory(lua_State *L, size_t size);

/* One move to choose. It has its own copy of the game, which nothing else can change. */
typedef struct {
    Thinker *thinker;
    uint64_t seed;
    Budget budget;
    Choice choice;
    GameSpace space;
} Task;

/* Reads the arguments (thinker, game, seed, seconds?) and starts the clock. */
void check_task(lua_State *L, Task *task);

/* The caller has marked the thinker busy. */
static inline void task_run(Task *task) {
    task->thinker->choose(task->thinker->state, &task->space.game, task->seed, &task->budget,
                          &task->choice);
}

void open_thinker(lua_State *L);
void open_job(lua_State *L);

#endif
