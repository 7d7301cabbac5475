/* The `perfect` bot as a thinker: the solver, with a table that does not grow. If the budget ends
 * first, the choice has no result. */
#ifndef TICTACTOE_PERFECT_H
#define TICTACTOE_PERFECT_H

#include "ai/thinker.h"

typedef struct {
    int threads;
    size_t table_bytes;
} Perfect;

size_t perfect_size(const Rules *rules, const Perfect *options);

/* `block` is aligned to CARVER_ALIGNMENT. */
Perfect *perfect_start(void *block, const Perfect *options);

Choose perfect_choose;

#endif
