#include "ai/budget.h"

#include <math.h>
#include <time.h>

enum { DEFAULT_INTERVAL = 1024 };

double budget_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

Budget budget_start(uint64_t nodes, double seconds) {
    return (Budget){
        .node_limit = nodes,
        .interval = DEFAULT_INTERVAL,
        .deadline = seconds < INFINITY ? budget_clock() + seconds : INFINITY,
    };
}

bool budget_check(Budget *budget) {
    if (budget->spent) return true;
    budget->interrupted = budget->poll && budget->poll(budget->host);
    budget->spent = budget->interrupted || budget->nodes >= budget->node_limit ||
                    (budget->stop && atomic_load_explicit(budget->stop, memory_order_relaxed)) ||
                    (budget->deadline < INFINITY && budget_clock() >= budget->deadline);
    uint64_t next = budget->nodes + budget->interval;
    if (next > budget->node_limit) next = budget->node_limit;
    budget->next_check = budget->spent ? 0 : next;
    return budget->spent;
}

Budget budget_part(const Budget *whole, double share) {
    Budget part = *whole;
    if (whole->node_limit != NO_NODE_LIMIT && whole->nodes < whole->node_limit)
        part.node_limit =
            whole->nodes + (uint64_t)((double)(whole->node_limit - whole->nodes) * share);
    if (whole->deadline < INFINITY)
        part.deadline -= (whole->deadline - budget_clock()) * (1 - share);
    part.next_check = 0;
    return part;
}

void budget_rejoin(Budget *whole, const Budget *part) {
    whole->nodes = part->nodes;
    whole->interrupted = part->interrupted;
    whole->spent |= part->interrupted;
    budget_check(whole);
}
