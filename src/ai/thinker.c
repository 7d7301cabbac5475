#include "ai/thinker.h"

#include "ai/solver/solver.h"

enum {
    BYTES_PER_NODE = 8,          /* most nodes are leaves, which are not stored */
    BYTES_PER_SECOND = 32 << 20, /* more would take longer to clear than it saves */
    BYTES_PER_SUBSET = 64,       /* of the empty cells */
};

static size_t at_most(size_t bytes, double limit) {
    return limit < (double)bytes ? (size_t)(limit > 0 ? limit : 0) : bytes;
}

size_t useful_table_bytes(size_t most, int empty, uint64_t nodes, double seconds) {
    size_t bytes =
        at_most(at_most(most, (double)nodes * BYTES_PER_NODE), seconds * BYTES_PER_SECOND);
    if (empty < 32) bytes = at_most(bytes, (double)(1ULL << empty) * BYTES_PER_SUBSET);
    return bytes > SOLVER_MIN_TABLE_BYTES ? bytes : SOLVER_MIN_TABLE_BYTES;
}
