/* A box is the Lua state that one bot lives in. It never had the io or package libraries, only
 * numbers and strings cross its wall, and its calls run under the watch's timer and a memory cap.
 */
#include "sandbox/heap.h"
#include "sandbox/watch.h"

#include <lualib.h>

#define BOX "tictactoe.Box"

enum {
    MAX_TEXT = 4096,    /* of a string that leaves the box */
    HEADROOM = 1 << 20, /* over the cap, for the host's own pushes and tracebacks */
    ENTRY = 1,          /* slots of the main thread's stack */
    THREAD = 2,
    WHERE_TIME_RAN_OUT = 3,
};

typedef struct {
    Heap heap;
    lua_State *main, *thread; /* calls run in a coroutine, whose stack outlives any error */
    lua_State *host;          /* with this box at index 1, during a call */
    Tail *printed;
    size_t memory;
    double seconds;
    enum { UNUSABLE, READY, FAILED } state;
} Box;

static Box *box_of(lua_State *L) {
    void *heap;
    lua_getallocf(L, &heap);
    return heap; /* the first member */
}

/* Anything but a plain value arrives as an empty table. */
static void copy_value(lua_State *from, int index, lua_State *to) {
    int type = lua_type(from, index);
    if (lua_isinteger(from, index)) {
        lua_pushinteger(to, lua_tointeger(from, index));
    } else if (type == LUA_TNUMBER) {
        lua_pushnumber(to, lua_tonumber(from, index));
    } else if (type == LUA_TSTRING) {
        size_t length;
        const char *text = lua_tolstring(from, index, &length);
        lua_pushlstring(to, text, length < MAX_TEXT ? length : MAX_TEXT);
    } else if (type == LUA_TBOOLEAN) {
        lua_pushboolean(to, lua_toboolean(from, index));
    } else if (type == LUA_TNIL || type == LUA_TNONE) {
        lua_pushnil(to);
    } else {
        lua_newtable(to);
    }
}

/* ---- What the box's own Lua code gets ---- */

/* write(text) */
static int inner_write(lua_State *L) {
    size_t length;
    const char *text = luaL_checklstring(L, 1, &length);
    tail_append(box_of(L)->printed, text, length);
    return 0;
}

/* fetch(kind, name): the string that the host's callback gives, or nil. */
static int inner_fetch(lua_State *L) {
    lua_State *host = box_of(L)->host;
    lua_settop(host, 1);
    lua_getiuservalue(host, 1, 1);
    copy_value(L, 1, host);
    copy_value(L, 2, host);
    if (lua_pcall(host, 2, 1, 0) != LUA_OK) return luaL_error(L, "%s", lua_tostring(host, -1));
    size_t length;
    const char *text = lua_tolstring(host, -1, &length);
    if (text) lua_pushlstring(L, text, length);
    return text != NULL;
}

/* Stays set, so whatever catches the error is stopped at its next step. */
static void out_of_time(lua_State *L, lua_Debug *event) {
    (void)event;
    Box *box = box_of(L);
    if (lua_isnil(box->main, WHERE_TIME_RAN_OUT)) {
        luaL_traceback(L, L, NULL, 0);
        lua_xmove(L, box->main, 1);
        lua_replace(box->main, WHERE_TIME_RAN_OUT);
    }
    luaL_error(L, "out of time");
}

/* resume(coroutine.resume, thread, ...): keeps the timer on whichever thread runs. */
static int inner_resume(lua_State *L) {
    luaL_checktype(L, 2, LUA_TTHREAD);
    timer_follow(lua_tothread(L, 2));
    int status = lua_pcall(L, lua_gettop(L) - 1, LUA_MULTRET, 0);
    timer_follow(L);
    if (timer_expired()) out_of_time(L, NULL);
    return status == LUA_OK ? lua_gettop(L) : lua_error(L);
}

/* Opens a library, and leaves only the named functions of it reachable. */
static void open_part(lua_State *L, const char *name, lua_CFunction open, const char *const *kept) {
    open(L);
    lua_newtable(L);
    for (; *kept; kept++) {
        lua_getfield(L, -2, *kept);
        lua_setfield(L, -2, *kept);
    }
    lua_setglobal(L, name);
    lua_pop(L, 1);
}

static void open_libraries(lua_State *L) {
    static const luaL_Reg whole[] = {
        {LUA_GNAME, luaopen_base},       {LUA_COLIBNAME, luaopen_coroutine},
        {LUA_TABLIBNAME, luaopen_table}, {LUA_STRLIBNAME, luaopen_string},
        {LUA_MATHLIBNAME, luaopen_math}, {LUA_UTF8LIBNAME, luaopen_utf8},
    };
    for (size_t i = 0; i < sizeof whole / sizeof *whole; i++) {
        luaL_requiref(L, whole[i].name, whole[i].func, true);
        lua_pop(L, 1);
    }
    open_part(L, LUA_OSLIBNAME, luaopen_os,
              (const char *const[]){"clock", "date", "difftime", "time", NULL});
    open_part(L, LUA_DBLIBNAME, luaopen_debug, (const char *const[]){"traceback", NULL});
    for (const char *const *name = (const char *const[]){"dofile", "loadfile", "print", NULL};
         *name; name++) {
        lua_pushnil(L);
        lua_setglobal(L, *name);
    }
}

/* Runs the boot chunk on the tools and the core's opener, and returns what that returns. */
static int boot(lua_State *L) {
    static const luaL_Reg tools[] = {
        {"write", inner_write}, {"fetch", inner_fetch}, {"resume", inner_resume}, {NULL, NULL}};
    lua_State *host = box_of(L)->host;
    open_libraries(L);
    lua_pushboolean(L, true);
    lua_setfield(L, LUA_REGISTRYINDEX, "tictactoe.no_threads");
    size_t length;
    const char *chunk = lua_tolstring(host, 2, &length);
    if (luaL_loadbuffer(L, chunk, length, "=boot") != LUA_OK) return lua_error(L);
    luaL_newlib(L, tools);
    open_key_order(L);
    lua_pushcfunction(L, lua_tocfunction(host, 3));
    lua_call(L, 2, 1);
    lua_newthread(L);
    lua_pushnil(L);
    return 3;
}

/* ---- What the host gets ---- */

/* Most games make so little garbage that the next reset comes before the collector's first cycle.
 */
static void collect_and_rest(lua_State *L) {
    int pause = lua_gc(L, LUA_GCSETPAUSE, 1000);
    lua_gc(L, LUA_GCCOLLECT);
    lua_gc(L, LUA_GCSETPAUSE, pause);
}

/* box(fetch, boot_chunk, open_core, watch, seat, seconds, bytes) */
static int box_new(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    luaL_checktype(L, 2, LUA_TSTRING);
    luaL_argexpected(L, lua_iscfunction(L, 3), 3, "C function");
    Box settings = {
        .host = L,
        .printed = &watch_check_log(L, 4)->printed[watch_check_seat(L, 5)],
        .seconds = luaL_checknumber(L, 6),
        .memory = (size_t)luaL_checkinteger(L, 7),
    };
    Box *box = lua_newuserdatauv(L, sizeof *box, 2);
    *box = settings;
    luaL_setmetatable(L, BOX);
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, -2, 1);
    lua_pushvalue(L, 4);
    lua_setiuservalue(L, -2, 2);
    lua_replace(L, 1);

    if (heap_open(&box->heap)) box->main = lua_newstate(heap_allocate, &box->heap);
    if (!box->main) return luaL_error(L, "not enough memory");
    lua_pushcfunction(box->main, boot);
    if (lua_pcall(box->main, 0, 3, 0) != LUA_OK)
        return luaL_error(L, "%s", lua_tostring(box->main, -1));
    box->thread = lua_tothread(box->main, THREAD);
    collect_and_rest(box->main);
    if (!heap_snapshot(&box->heap)) return luaL_error(L, "not enough memory");
    box->memory += box->heap.now.used;
    box->state = READY;
    lua_settop(L, 1);
    return 1;
}

/* box:reset(): back to the state that the boot chunk left. */
static int box_reset(lua_State *L) {
    Box *box = luaL_checkudata(L, 1, BOX);
    luaL_argcheck(L, box->state != UNUSABLE, 1, "closed box");
    heap_restore(&box->heap);
    box->state = READY;
    return 0;
}

static int push_failure(Box *box, int status, bool late) {
    lua_State *L = box->host;
    box->state = FAILED;
    lua_gc(box->main, LUA_GCSTOP); /* no more of the bot's finalizers */
    lua_pushnil(L);
    lua_pushstring(L, late ? "time" : status == LUA_ERRMEM ? "memory" : "error");
    if (status == LUA_YIELD)
        lua_pushliteral(L, "attempt to yield from outside a coroutine");
    else
        copy_value(box->thread, status == LUA_OK ? lua_gettop(box->thread) + 1 : -1, L);
    if (lua_isnil(box->main, WHERE_TIME_RAN_OUT)) luaL_traceback(box->main, box->thread, NULL, 0);
    copy_value(box->main, -1, L);
    return 4;
}

/* box:call(...): the first result of the boot chunk's function, or nil, reason, message, traceback.
 * The timer covers the arguments too, since any allocation may run a bot's finalizer. */
static int box_call(lua_State *L) {
    Box *box = luaL_checkudata(L, 1, BOX);
    luaL_argcheck(L, box->state == READY, 1, "box needs a reset");
    lua_State *thread = box->thread;
    int arguments = lua_gettop(L) - 1, results;
    box->host = L;
    box->heap.limit = box->memory + HEADROOM;
    luaL_argcheck(L, lua_checkstack(thread, arguments + 2), 1, "too many arguments");
    timer_start(box->seconds, thread, out_of_time);
    lua_pushvalue(box->main, ENTRY);
    lua_xmove(box->main, thread, 1);
    for (int i = 0; i < arguments; i++) copy_value(L, i + 2, thread);
    box->heap.limit = box->memory;
    int status = lua_resume(thread, NULL, arguments, &results);
    box->heap.limit = box->memory + HEADROOM;
    bool late = timer_stop();
    lua_settop(L, 1);
    if (late || status != LUA_OK) return push_failure(box, status, late);
    copy_value(thread, 1, L);
    lua_settop(thread, 0);
    return 1;
}

/* The state is dropped, not closed: closing would run the bot's code. */
static int box_close(lua_State *L) {
    Box *box = luaL_checkudata(L, 1, BOX);
    box->state = UNUSABLE;
    heap_close(&box->heap);
    return 0;
}

void open_box(lua_State *L) {
    static const luaL_Reg methods[] = {{"reset", box_reset}, {"call", box_call}, {NULL, NULL}};
    define_type(L, BOX, methods, box_close);
    lua_pushcfunction(L, box_new);
    lua_setfield(L, -2, "box");
}
