/* tictactoe.sandbox: what the arena needs from the operating system to run other people's bots. */
#ifndef TICTACTOE_SANDBOX_H
#define TICTACTOE_SANDBOX_H

#include <lauxlib.h>
#include <lua.h>
#include <stddef.h>
#include <time.h>

enum { TAIL_SIZE = 1024 };

/* The last bytes of what something printed. */
typedef struct {
    size_t length;
    char text[TAIL_SIZE];
} Tail;

void tail_append(Tail *tail, const char *text, size_t length);
void tail_push(lua_State *L, const Tail *tail);

/* Seconds on one of the system's clocks. Safe in a signal handler. */
double clock_seconds(clockid_t clock);

/* Registers a userdata type; `collect` also closes a to-be-closed variable. */
void define_type(lua_State *L, const char *name, const luaL_Reg *methods, lua_CFunction collect);

/* Each adds its functions to the table on top of the stack. */
void open_box(lua_State *L);
void open_key_order(lua_State *L);
void open_process(lua_State *L);
void open_watch(lua_State *L);

#endif
