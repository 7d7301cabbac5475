/* A child process on three pipes, in a process group of its own. Every wait is a plain poll, so
 * that a bot can ask an engine for a move without an event loop, inside anybody's program. */
#include "sandbox/sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#define PROCESS "tictactoe.Process"

enum { BUFFER_SIZE = 1 << 16, MAX_ARGUMENTS = 15, SHARED_DESCRIPTOR = 3 };
enum { INPUT, OUTPUT, ERRORS, LAUNCH, PIPES }; /* LAUNCH carries the errno of a failed exec */
enum { READ_END, WRITE_END };

typedef enum { READY, LATE, GONE } Outcome;

typedef struct {
    pid_t pid;
    int pipes[PIPES][2]; /* we hold both ends of INPUT, so a write can never raise SIGPIPE */
    double deadline;
    bool skipping; /* the rest of a line too long for the buffer */
    size_t start, end;
    Tail errors;
    char buffer[BUFFER_SIZE];
} Process;

static void close_end(int *descriptor) {
    if (*descriptor >= 0) close(*descriptor);
    *descriptor = -1;
}

static Process *check_running(lua_State *L, int index) {
    Process *process = luaL_checkudata(L, index, PROCESS);
    luaL_argcheck(L, process->pid > 0, index, "stopped process");
    return process;
}

/* ---- Waiting ---- */

static int nothing(lua_State *L) {
    (void)L;
    return 0;
}

/* False once the deadline passes with nothing ready. Ctrl-C sets a hook, which any call runs. */
static bool poll_until(lua_State *L, struct pollfd *wanted, size_t count, double deadline) {
    for (;;) {
        double left = deadline - clock_seconds(CLOCK_MONOTONIC);
        if (poll(wanted, count, left <= 0 ? 0 : left >= 1 ? 1000 : (int)(left * 1000) + 1) > 0)
            return true;
        if (left <= 0) return false;
        lua_pushcfunction(L, nothing);
        lua_call(L, 0, 0);
    }
}

static void drain_errors(Process *process) {
    char text[BUFFER_SIZE];
    ssize_t count = read(process->pipes[ERRORS][READ_END], text, sizeof text);
    if (count > 0) tail_append(&process->errors, text, (size_t)count);
    if (count == 0) close_end(&process->pipes[ERRORS][READ_END]);
}

/* Waits to write INPUT or to read OUTPUT. Past the deadline it looks once more and never again:
 * a reply that came in time counts though we were slow, and a flood cannot hold us. */
static Outcome await(lua_State *L, Process *process, int stream) {
    while (process->deadline > 0) {
        struct pollfd wanted[] = {
            {.fd = process->pipes[OUTPUT][READ_END], .events = stream == OUTPUT ? POLLIN : 0},
            {.fd = process->pipes[ERRORS][READ_END], .events = POLLIN},
            {.fd = process->pipes[INPUT][WRITE_END], .events = POLLOUT},
        };
        if (clock_seconds(CLOCK_MONOTONIC) > process->deadline) process->deadline = 0;
        if (!poll_until(L, wanted, stream == INPUT ? 3 : 2, process->deadline)) break;
        if (wanted[1].revents) drain_errors(process);
        if (wanted[0].revents) return stream == OUTPUT ? READY : GONE;
        if (wanted[2].revents) return READY;
    }
    return LATE;
}

static Outcome fill(lua_State *L, Process *process) {
    memmove(process->buffer, process->buffer + process->start, process->end - process->start);
    process->end -= process->start;
    process->start = 0;
    Outcome outcome = await(L, process, OUTPUT);
    if (outcome != READY) return outcome;
    ssize_t count = read(process->pipes[OUTPUT][READ_END], process->buffer + process->end,
                         BUFFER_SIZE - process->end);
    if (count > 0) process->end += (size_t)count;
    return count == 0 ? GONE : READY;
}

static int push_failure(lua_State *L, Outcome outcome) {
    lua_pushnil(L);
    lua_pushstring(L, outcome == LATE ? "time" : "crash");
    return 2;
}

/* ---- Talking ---- */

/* process:send(text, seconds?): the seconds also bound every read until the next send. */
static int process_send(lua_State *L) {
    Process *process = check_running(L, 1);
    size_t length;
    const char *text = luaL_checklstring(L, 2, &length);
    process->deadline = clock_seconds(CLOCK_MONOTONIC) + luaL_optnumber(L, 3, HUGE_VAL);
    for (size_t sent = 0; sent < length;) {
        ssize_t count = write(process->pipes[INPUT][WRITE_END], text + sent, length - sent);
        Outcome outcome = count > 0 ? READY : await(L, process, INPUT);
        if (outcome != READY) return push_failure(L, outcome);
        if (count > 0) sent += (size_t)count;
    }
    lua_pushboolean(L, true);
    return 1;
}

/* process:line(): the next line that is not empty, ended by CR or LF, cut to the buffer's size. */
static int process_line(lua_State *L) {
    Process *process = check_running(L, 1);
    for (;;) {
        const char *line = process->buffer + process->start;
        size_t held = process->end - process->start, length = 0;
        while (length < held && line[length] != '\n' && line[length] != '\r') length++;
        bool ended = length < held;
        if (ended || length == BUFFER_SIZE) {
            bool skipped = process->skipping || length == 0;
            process->skipping = !ended;
            process->start += length + ended;
            if (skipped) continue;
            lua_pushlstring(L, line, length);
            return 1;
        }
        Outcome outcome = fill(L, process);
        if (outcome != READY) return push_failure(L, outcome);
    }
}

/* process:ask(text, seconds): a send, then a line and the seconds that it took to come. */
static int process_ask(lua_State *L) {
    if (process_send(L) != 1) return 2;
    double sent = check_running(L, 1)->deadline - luaL_checknumber(L, 3);
    if (process_line(L) == 1) lua_pushnumber(L, clock_seconds(CLOCK_MONOTONIC) - sent);
    return 2;
}

/* process:read(count): exactly so many bytes. */
static int process_read(lua_State *L) {
    Process *process = check_running(L, 1);
    size_t count = (size_t)luaL_checkinteger(L, 2);
    luaL_Buffer result;
    char *bytes = luaL_buffinitsize(L, &result, count);
    for (size_t done = 0; done < count;) {
        Outcome outcome = process->start < process->end ? READY : fill(L, process);
        if (outcome != READY) return push_failure(L, outcome);
        size_t held = process->end - process->start,
               taken = held < count - done ? held : count - done;
        memcpy(bytes + done, process->buffer + process->start, taken);
        process->start += taken;
        done += taken;
    }
    luaL_pushresultsize(&result, count);
    return 1;
}

/* process:errors(): the end of its standard error since the last call, or nil. */
static int process_errors(lua_State *L) {
    Process *process = luaL_checkudata(L, 1, PROCESS);
    drain_errors(process);
    tail_push(L, &process->errors);
    process->errors.length = 0;
    return 1;
}

/* readable(processes, seconds): the set of indices of those with output, or at their end. */
static int readable(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    double deadline = clock_seconds(CLOCK_MONOTONIC) + luaL_checknumber(L, 2);
    size_t count = lua_rawlen(L, 1);
    struct pollfd *wanted = lua_newuserdatauv(L, count * sizeof *wanted, 0);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, 1, (lua_Integer)i + 1);
        wanted[i] =
            (struct pollfd){.fd = check_running(L, -1)->pipes[OUTPUT][READ_END], .events = POLLIN};
        lua_pop(L, 1);
    }
    poll_until(L, wanted, count, deadline);
    lua_newtable(L);
    for (size_t i = 0; i < count; i++) {
        lua_pushboolean(L, wanted[i].revents != 0);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

/* ---- Starting and stopping ---- */

static int kill_and_reap(Process *process) {
    int status = 0;
    if (process->pid <= 0) return status;
    kill(-process->pid, SIGKILL);
    kill(process->pid, SIGKILL); /* in case it left its group */
    while (waitpid(process->pid, &status, 0) < 0 && errno == EINTR) continue;
    process->pid = 0;
    drain_errors(process);
    return status;
}

static int process_close(lua_State *L) {
    Process *process = luaL_checkudata(L, 1, PROCESS);
    kill_and_reap(process);
    for (int i = 0; i < 2 * PIPES; i++) close_end(&process->pipes[i / 2][i % 2]);
    return 0;
}

/* process:stop(seconds?): gives it so long to end, kills it and its children, says how it ended. */
static int process_stop(lua_State *L) {
    Process *process = check_running(L, 1);
    process->deadline = clock_seconds(CLOCK_MONOTONIC) + luaL_optnumber(L, 2, 0);
    close_end(&process->pipes[INPUT][WRITE_END]);
    do process->start = process->end;
    while (fill(L, process) == READY);
    int status = kill_and_reap(process);
    process_close(L);
    if (WIFSIGNALED(status))
        lua_pushfstring(L, "signal %d, %s", WTERMSIG(status), strsignal(WTERMSIG(status)));
    else
        lua_pushfstring(L, "exit status %d", WEXITSTATUS(status));
    return 1;
}

static bool open_pipes(Process *process) {
    for (int i = 0; i < PIPES; i++) {
        int ends[2];
        if (pipe(ends) != 0) return false;
        for (int end = 0; end < 2; end++) { /* above the numbers that the child moves them to */
            process->pipes[i][end] = fcntl(ends[end], F_DUPFD_CLOEXEC, SHARED_DESCRIPTOR + 1);
            close(ends[end]);
        }
        if (process->pipes[i][READ_END] < 0 || process->pipes[i][WRITE_END] < 0) return false;
    }
    fcntl(process->pipes[INPUT][WRITE_END], F_SETFL, O_NONBLOCK);
    fcntl(process->pipes[OUTPUT][READ_END], F_SETFL, O_NONBLOCK);
    fcntl(process->pipes[ERRORS][READ_END], F_SETFL, O_NONBLOCK);
    return true;
}

static _Noreturn void become(const Process *process, char *const *arguments, const char *folder,
                             int shared) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    setsid();
#ifdef __linux__
    /* A worker watches for this itself, because it has engines to take along. */
    if (shared < 0) prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    if (shared >= 0) fcntl(dup2(shared, SHARED_DESCRIPTOR), F_SETFD, 0);
    dup2(process->pipes[INPUT][READ_END], STDIN_FILENO);
    dup2(process->pipes[OUTPUT][WRITE_END], STDOUT_FILENO);
    dup2(process->pipes[ERRORS][WRITE_END], STDERR_FILENO);
    if (chdir(folder) == 0) execvp(arguments[0], arguments);
    int error = errno;
    _exit(write(process->pipes[LAUNCH][WRITE_END], &error, sizeof error) < 0 ? 126 : 127);
}

/* spawn(folder, shared_descriptor?, program, ...): the process and its id, or nil and the cause. */
static int spawn(lua_State *L) {
    const char *folder = luaL_checkstring(L, 1);
    int shared = (int)luaL_optinteger(L, 2, -1), count = lua_gettop(L) - 2, error = 0;
    if (count > MAX_ARGUMENTS) return luaL_error(L, "too many arguments");
    char *arguments[MAX_ARGUMENTS + 1] = {(char *)luaL_checkstring(L, 3)};
    for (int i = 1; i < count; i++) arguments[i] = (char *)luaL_checkstring(L, i + 3);

    Process *process = lua_newuserdatauv(L, sizeof *process, 0);
    memset(process, 0, offsetof(Process, buffer));
    memset(process->pipes, -1, sizeof process->pipes);
    luaL_setmetatable(L, PROCESS);
    process->pid = open_pipes(process) ? fork() : -1;
    if (process->pid == 0) become(process, arguments, folder, shared);
    if (process->pid < 0) error = errno;
    for (int i = OUTPUT; i < PIPES; i++) close_end(&process->pipes[i][WRITE_END]);
    while (!error && read(process->pipes[LAUNCH][READ_END], &error, sizeof error) < 0 &&
           errno == EINTR)
        continue;
    close_end(&process->pipes[LAUNCH][READ_END]);
    if (error) {
        lua_replace(L, 1);
        process_close(L);
        errno = error;
        return luaL_fileresult(L, false, NULL);
    }
    lua_pushinteger(L, process->pid);
    return 2;
}

void open_process(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"send", process_send}, {"line", process_line},     {"ask", process_ask},
        {"read", process_read}, {"errors", process_errors}, {"stop", process_stop},
        {NULL, NULL},
    };
    static const luaL_Reg functions[] = {{"spawn", spawn}, {"readable", readable}, {NULL, NULL}};
    define_type(L, PROCESS, methods, process_close);
    luaL_setfuncs(L, functions, 0);
}
