/* When long work must stop: on a node count, at a deadline, or when someone says so. Each thread
 * has a Budget of its own; they may share the stop flag. */
#ifndef TICTACTOE_BUDGET_H
#define TICTACTOE_BUDGET_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#define NO_NODE_LIMIT UINT64_MAX

typedef struct {
    uint64_t nodes, node_limit;
    uint64_t interval, next_check; /* nodes between looks at the clock, the flag and `poll` */
    double deadline;               /* on budget_clock */
    const atomic_bool *stop;       /* optional */
    bool (*poll)(void *host);      /* optional; true stops the work and sets `interrupted` */
    void *host;
    bool spent, interrupted; /* once set, they stay set */
} Budget;

/* Seconds on a clock that never goes back. */
double budget_clock(void);

/* `seconds` may be INFINITY. */
Budget budget_start(uint64_t nodes, double seconds);

/* Looks at every limit now, and returns whether the budget is spent. */
bool budget_check(Budget *budget);

/* A budget for a share, from 0 to 1, of the nodes and time that are left. Give it back with
 * budget_rejoin, which charges the whole for what the part has used. */
Budget budget_part(const Budget *whole, double share);
void budget_rejoin(Budget *whole, const Budget *part);

/* Counts work done, and returns whether the budget is spent. */
static inline bool budget_spend(Budget *budget, uint64_t nodes) {
    budget->nodes += nodes;
    return __builtin_expect(budget->nodes >= budget->next_check, 0) && budget_check(budget);
}

#endif
