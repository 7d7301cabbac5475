#include "sandbox/watch.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <unistd.h>

#define WATCH "tictactoe.Watch"

enum { TICK_MICROSECONDS = 5000 };
static const double GRACE_SECONDS = 0.05;

typedef struct {
    GameLog *log;
    int descriptor;
} Watch;

/* The one global in the project: a signal handler has no other way to its data. Only a worker
 * process sets the handler. A move costs no system call, as the first tick in it reads the clock.
 */
static volatile struct {
    GameLog *log;
    pid_t parent;
    lua_State *thread; /* NULL between moves */
    lua_Hook hook;
    double seconds, deadline;
    bool expired;
} timer; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

static void kill_engines(GameLog *log) {
    for (int seat = 0; seat < WATCH_SEATS; seat++) {
        if (log->engines[seat] > 1) kill(-log->engines[seat], SIGKILL);
        log->engines[seat] = 0;
    }
}

static void tick(int signal_number) {
    (void)signal_number;
    if (getppid() != timer.parent) {
        kill_engines(timer.log);
        _exit(1);
    }
    if (!timer.thread) return;
    double now = clock_seconds(CLOCK_PROCESS_CPUTIME_ID);
    if (timer.deadline == 0) timer.deadline = now + timer.seconds;
    if (now < timer.deadline) return;
    if (timer.expired && now > timer.deadline + GRACE_SECONDS) {
        timer.log->overran = true;
        _exit(1);
    }
    timer.expired = true;
    lua_sethook(timer.thread, timer.hook, LUA_MASKCALL | LUA_MASKCOUNT, 1);
}

void timer_start(double seconds, lua_State *thread, lua_Hook hook) {
    timer.seconds = seconds;
    timer.deadline = 0;
    timer.expired = false;
    timer.hook = hook;
    timer.thread = thread;
}

void timer_follow(lua_State *thread) {
    timer.thread = thread;
}

bool timer_expired(void) {
    return timer.expired;
}

bool timer_stop(void) {
    timer.thread = NULL;
    return timer.expired;
}

GameLog *watch_check_log(lua_State *L, int index) {
    Watch *watch = luaL_checkudata(L, index, WATCH);
    luaL_argcheck(L, watch->log, index, "closed watch");
    return watch->log;
}

int watch_check_seat(lua_State *L, int index) {
    lua_Integer seat = luaL_checkinteger(L, index);
    luaL_argcheck(L, seat >= 1 && seat <= WATCH_SEATS, index, "no such seat");
    return (int)seat - 1;
}

static int new_shared_file(void) {
#ifdef __linux__
    int descriptor = memfd_create("tictactoe", MFD_CLOEXEC); /* needs no room on any disk */
#else
    FILE *file = tmpfile();
    int descriptor = file ? fcntl(fileno(file), F_DUPFD_CLOEXEC, 0) : -1;
    if (file) fclose(file);
#endif
    if (descriptor < 0 || ftruncate(descriptor, sizeof(GameLog)) == 0) return descriptor;
    close(descriptor);
    return -1;
}

static Watch *push_watch(lua_State *L) {
    Watch *watch = lua_newuserdatauv(L, sizeof *watch, 0);
    *watch = (Watch){.descriptor = -1};
    luaL_setmetatable(L, WATCH);
    return watch;
}

static GameLog *map_log(lua_State *L, int descriptor) {
    void *log = mmap(NULL, sizeof(GameLog), PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    if (log == MAP_FAILED) luaL_error(L, "cannot share memory with a worker: %s", strerror(errno));
    return log;
}

/* watch(): the parent's end, and the descriptor to hand to the worker. */
static int watch_new(lua_State *L) {
    Watch *watch = push_watch(L);
    watch->descriptor = new_shared_file();
    watch->log = map_log(L, watch->descriptor);
    lua_pushinteger(L, watch->descriptor);
    return 2;
}

/* become_worker(descriptor, parent_pid): the worker's end. From here on the process ticks. */
static int become_worker(lua_State *L) {
    int descriptor = (int)luaL_checkinteger(L, 1);
    timer.parent = (pid_t)luaL_checkinteger(L, 2);
    timer.log = push_watch(L)->log = map_log(L, descriptor);
    close(descriptor);
    struct sigaction action = {.sa_handler = tick, .sa_flags = SA_RESTART};
    struct timeval period = {.tv_usec = TICK_MICROSECONDS};
    sigaction(SIGALRM, &action, NULL);
    sigaction(SIGPIPE, &action, NULL); /* the other sign of a dead parent */
    setitimer(ITIMER_REAL, &(struct itimerval){period, period}, NULL);
    return 1;
}

/* watch:begin(game) */
static int watch_begin(lua_State *L) {
    GameLog *log = watch_check_log(L, 1);
    log->plies = log->printed[0].length = log->printed[1].length = 0;
    log->game = luaL_checkinteger(L, 2);
    return 0;
}

/* watch:played(cell) */
static int watch_played(lua_State *L) {
    GameLog *log = watch_check_log(L, 1);
    luaL_argcheck(L, log->plies < WATCH_MOVES, 2, "too many moves");
    log->moves[log->plies++] = (uint16_t)luaL_checkinteger(L, 2);
    return 0;
}

/* watch:adopt(seat, pid): the engine to kill along with the worker; 0 for none. */
static int watch_adopt(lua_State *L) {
    watch_check_log(L, 1)->engines[watch_check_seat(L, 2)] = (pid_t)luaL_checkinteger(L, 3);
    return 0;
}

/* watch:printed(seat) */
static int watch_printed(lua_State *L) {
    tail_push(L, &watch_check_log(L, 1)->printed[watch_check_seat(L, 2)]);
    return 1;
}

/* watch:wipe(seat): forgets what it printed. */
static int watch_wipe(lua_State *L) {
    watch_check_log(L, 1)->printed[watch_check_seat(L, 2)].length = 0;
    return 0;
}

/* watch:last_game(): its number, its moves, and whether the worker ended itself over time. */
static int watch_last_game(lua_State *L) {
    const GameLog *log = watch_check_log(L, 1);
    lua_pushinteger(L, log->game);
    lua_newtable(L);
    for (size_t i = 0; i < log->plies && i < WATCH_MOVES; i++) {
        lua_pushinteger(L, log->moves[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_pushboolean(L, log->overran);
    return 3;
}

static int watch_close(lua_State *L) {
    Watch *watch = luaL_checkudata(L, 1, WATCH);
    if (watch->log) kill_engines(watch->log);
    if (watch->log && watch->log != timer.log) munmap(watch->log, sizeof(GameLog));
    if (watch->descriptor >= 0) close(watch->descriptor);
    *watch = (Watch){.descriptor = -1};
    return 0;
}

void open_watch(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"begin", watch_begin},         {"played", watch_played},
        {"adopt", watch_adopt},         {"printed", watch_printed},
        {"last_game", watch_last_game}, {"close", watch_close},
        {"wipe", watch_wipe},           {NULL, NULL},
    };
    static const luaL_Reg functions[] = {
        {"watch", watch_new}, {"become_worker", become_worker}, {NULL, NULL}};
    define_type(L, WATCH, methods, watch_close);
    luaL_setfuncs(L, functions, 0);
}
