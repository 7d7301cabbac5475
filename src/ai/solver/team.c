/* Running one question on one or more threads. All search the same tree, share the table, and put
 * off moves that another is searching. The first to finish has the answer. */
#include "ai/solver/worker.h"
#include "ai/thread.h"

enum {
    POLL_INTERVAL = 256,
    SOLO_NODES = 2048, /* a question this small is over before a thread could start */
};

static uint64_t take(_Atomic uint64_t *count) {
    return atomic_exchange_explicit(count, 0, memory_order_relaxed);
}

static uint64_t smaller(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

/* Moves a worker's counts towards the budget, which only the first worker may touch. */
static void hand_in(Worker *worker) {
    Team *team = worker->team;
    uint64_t nodes = worker->nodes - worker->polled, entries = worker->filled;
    worker->polled = worker->nodes;
    worker->filled = 0;
    if (worker != team->workers) {
        atomic_fetch_add_explicit(&team->new_nodes, nodes, memory_order_relaxed);
        atomic_fetch_add_explicit(&team->new_entries, entries, memory_order_relaxed);
        return;
    }
    if (worker->shared) {
        nodes += take(&team->new_nodes);
        entries += take(&team->new_entries);
    }
    team->room -= (int64_t)entries;
    budget_spend(team->budget, nodes);
}

static void plan_poll(Worker *worker) {
    const Team *team = worker->team;
    uint64_t nodes = POLL_INTERVAL;
    if (worker == team->workers) {
        uint64_t last = smaller(team->last_node, team->budget->node_limit);
        nodes = smaller(nodes, last - smaller(last, team->budget->nodes));
    }
    worker->next_poll = worker->nodes + nodes;
}

void worker_poll(Worker *worker) {
    Team *team = worker->team;
    hand_in(worker);
    if (worker == team->workers) {
        team->outcome = team->budget->spent                      ? STOPPED
                        : team->room < 0                         ? CROWDED
                        : team->budget->nodes >= team->last_node ? OUT_OF_NODES
                                                                 : ANSWERED;
        if (team->outcome != ANSWERED)
            atomic_store_explicit(&team->stop, true, memory_order_relaxed);
    }
    worker->stopped = atomic_load_explicit(&team->stop, memory_order_relaxed);
    plan_poll(worker);
}

static void *work(void *argument) {
    Worker *worker = argument;
    worker->stopped = false;
    worker->resume = NULL;
    plan_poll(worker);
    worker->team->search(worker);
    atomic_store_explicit(&worker->team->stop, true, memory_order_relaxed);
    hand_in(worker);
    return NULL;
}

/* Returns how many workers there are now; a thread that cannot start is done without. */
static int start_helpers(Team *team, int wanted) {
    const Worker *first = team->workers;
    int count = 1;
    for (; count < wanted; count++) {
        Worker *helper = &team->workers[count];
        helper->layout = first->layout;
        helper->game = first->game;
        helper->question = first->question;
        helper->shared = true;
        if (thread_start(&helper->thread, work, helper) != 0) break;
    }
    return count;
}

static Answer run(Team *team, int threads, uint64_t nodes) {
    Worker *first = team->workers;
    team->last_node = team->budget->nodes + smaller(nodes, NO_NODE_LIMIT - team->budget->nodes);
    atomic_store_explicit(&team->stop, false, memory_order_relaxed);
    first->shared = threads > 1;
    if (threads > 1) threads = start_helpers(team, threads);
    work(first);
    for (int i = 1; i < threads; i++) pthread_join(team->workers[i].thread, NULL);
    if (threads > 1) hand_in(first);
    for (int i = 0; i < threads; i++)
        if (!team->workers[i].stopped) return team->workers[i].answer;
    return (Answer){team->outcome};
}

Answer team_ask(Team *team, uint64_t nodes) {
    if (team->budget->spent) return (Answer){STOPPED};
    if (team->size == 1 || nodes <= SOLO_NODES) return run(team, 1, nodes);
    Answer answer = run(team, 1, SOLO_NODES);
    return answer.outcome == OUT_OF_NODES ? run(team, team->size, nodes - SOLO_NODES) : answer;
}
