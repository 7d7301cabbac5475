/* The watch over a worker: a record of the game in hand, in memory that the parent can still read
 * when the worker is dead, and a timer that ends a move which runs too long. */
#ifndef TICTACTOE_WATCH_H
#define TICTACTOE_WATCH_H

#include "sandbox/sandbox.h"

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

enum { WATCH_SEATS = 2, WATCH_MOVES = 1024 };

typedef struct {
    lua_Integer game; /* 0 until the worker is ready, -1 between games */
    size_t plies;
    uint16_t moves[WATCH_MOVES];
    bool overran; /* the worker ended itself, stuck in a move */
    volatile pid_t engines[WATCH_SEATS];
    Tail printed[WATCH_SEATS];
} GameLog;

GameLog *watch_check_log(lua_State *L, int index);
int watch_check_seat(lua_State *L, int index);

/* Times one move in processor seconds. When they are up, `hook` is set on the running thread; if
 * that does not end the move soon, the process ends. `timer_stop` says whether they were up. */
void timer_start(double seconds, lua_State *thread, lua_Hook hook);
void timer_follow(lua_State *thread);
bool timer_expired(void);
bool timer_stop(void);

#endif
