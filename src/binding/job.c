/* A move chosen on a thread of its own. The thread touches only its job and its thinker, which the
 * job keeps alive; it is joined before either is freed. */
#include "ai/thread.h"
#include "binding/thinker.h"

typedef struct Job {
    struct Job *next, **link; /* among the running; `link` is NULL once joined */
    pthread_t thread;
    atomic_bool stop, done;
    atomic_int best;
    int answer; /* NO_CELL until Lua has been given one, which then never changes */
    bool must_prove;
    Task task;
} Job;

/* One for each Lua state. A closing state does not finalise the objects that its finalisers make,
 * so this joins any such jobs, and refuses later ones. */
typedef struct {
    Job *running;
    bool closed;
} Crew;

static const Type JOB, CREW;

static void join(Job *job) {
    if (!job->link) return;
    atomic_store(&job->stop, true);
    pthread_join(job->thread, NULL);
    *job->link = job->next;
    if (job->next) job->next->link = job->link;
    job->link = NULL;
}

static bool publish_best(void *host) {
    Job *job = host;
    atomic_store(&job->best, job->task.choice.cell);
    return false;
}

static void *run(void *host) {
    Job *job = host;
    task_run(&job->task);
    publish_best(job);
    atomic_store(&job->done, true);
    return NULL;
}

static void check_may_start(lua_State *L, const Crew *crew) {
    lua_getfield(L, LUA_REGISTRYINDEX, "tictactoe.no_threads");
    if (lua_toboolean(L, -1)) luaL_error(L, "a bot in a tournament cannot start a thread");
    lua_pop(L, 1);
    /* Lua 5.4 answers -1 inside a finaliser, where even the crew might never be finalised. */
    if (crew->closed || lua_gc(L, LUA_GCCOUNT, 0) < 0)
        luaL_error(L, "cannot start thinking in a finaliser");
}

/* core.start_job(thinker, game, seed). The thinker is the job's from then on. */
static int start(lua_State *L) {
    Crew *crew = to_object(L, lua_upvalueindex(1), &CREW);
    lua_settop(L, 4);
    check_may_start(L, crew);
    Job *job = push_object(L, &JOB, sizeof *job);
    lua_createtable(L, 1, 0);
    lua_pushvalue(L, 1);
    lua_rawseti(L, -2, 1);
    set_attachment(L, -2);

    Task *task = &job->task;
    check_task(L, task);
    task->thinker->busy = true;
    task->budget.stop = &job->stop;
    task->budget.poll = publish_best;
    task->budget.host = job;
    choice_start(&task->choice,
                 policy_choose(&(Policy){POLICY_LINES}, &task->space.game, task->seed));
    publish_best(job);
    job->answer = NO_CELL;
    job->must_prove = task->thinker->must_prove;

    int failure = thread_start(&job->thread, run, job);
    if (failure) luaL_error(L, "cannot start a thread: %s", strerror(failure));
    job->next = crew->running;
    if (job->next) job->next->link = &job->next;
    job->link = &crew->running;
    crew->running = job;
    return 1;
}

static int poll_job(lua_State *L) {
    Job *job = check_object(L, 1, &JOB, "self");
    if (job->answer == NO_CELL && atomic_load(&job->done)) {
        if (job->must_prove && job->task.choice.result == PLAYING)
            luaL_error(
                L,
                "perfect cannot solve this game within its limits; allow it more, or use search");
        job->answer = atomic_load(&job->best);
    }
    push_cell(L, job->answer);
    return 1;
}

/* Does not wait for the thread, which notices within a few hundred nodes. */
static int stop_job(lua_State *L) {
    Job *job = check_object(L, 1, &JOB, "self");
    atomic_store(&job->stop, true);
    if (job->answer == NO_CELL) job->answer = atomic_load(&job->best);
    push_cell(L, job->answer);
    return 1;
}

static int collect_job(lua_State *L) {
    join(check_object(L, 1, &JOB, "self"));
    return 0;
}

static int close_crew(lua_State *L) {
    Crew *crew = check_object(L, 1, &CREW, "self");
    crew->closed = true;
    while (crew->running) join(crew->running);
    return 0;
}

static const Type JOB = {
    .name = "tictactoe.Job",
    .wanted = "a job",
    .user_values = 1,
    .metamethods = (const luaL_Reg[]){{"__gc", collect_job}, {"__close", stop_job}, {0}},
    .methods = (const luaL_Reg[]){{"poll", poll_job}, {"stop", stop_job}, {0}},
};

static const Type CREW = {
    .name = "tictactoe.Crew",
    .wanted = "a crew",
    .metamethods = (const luaL_Reg[]){{"__gc", close_crew}, {0}},
};

void open_job(lua_State *L) {
    define_type(L, &JOB);
    define_type(L, &CREW);
    push_object(L, &CREW, sizeof(Crew));
    /* Anchored for good, even if the module is loaded again. */
    lua_pushvalue(L, -1);
    luaL_ref(L, LUA_REGISTRYINDEX);
    lua_pushcclosure(L, start, 1);
    lua_setfield(L, -2, "start_job");
}
