/* What the solver keeps in a table entry. From bit 0: worth, the table's lock, whether the score is
 * a lower bound, the score, and in wide entries the effort that it rests on. */
#ifndef TICTACTOE_SOLVER_MEMO_H
#define TICTACTOE_SOLVER_MEMO_H

#include "ai/solver/worker.h"

enum {
    MEMO_LOWER = TABLE_LOCK << 1,
    MEMO_SCORE_AT = TABLE_WORTH_BITS + 2,
    NARROW_SCORE_BITS = 7,
    NARROW_PAYLOAD_BITS = MEMO_SCORE_AT + NARROW_SCORE_BITS,
    WIDE_SCORE_BITS = 12,
    MEMO_EFFORT_AT = MEMO_SCORE_AT + WIDE_SCORE_BITS,
    MEMO_EFFORT_BITS = 8,
    WIDE_PAYLOAD_BITS = MEMO_EFFORT_AT + MEMO_EFFORT_BITS,
};

/* Odd, so multiplying by it loses nothing. */
#define HASH_FACTOR 0x9e3779b97f4a7c15ULL

static inline uint64_t memo_pack(int score, int score_bits, bool lower, uint64_t nodes) {
    int worth = (63 - __builtin_clzll(nodes | 1)) * 2 / 3 + 1;
    return (uint64_t)(worth < TABLE_WORTH_MAX ? worth : TABLE_WORTH_MAX) |
           (lower ? MEMO_LOWER : 0) | (uint64_t)(score & ((1 << score_bits) - 1)) << MEMO_SCORE_AT;
}

static inline int memo_score(uint64_t head, int score_bits) {
    return (int)((int64_t)(head << (64 - MEMO_SCORE_AT - score_bits)) >> (64 - score_bits));
}

static inline int memo_effort(uint64_t head) {
    return (int)(head >> MEMO_EFFORT_AT & ((1 << MEMO_EFFORT_BITS) - 1));
}

/* Whether an entry with this score says on which side of `target` the truth lies. */
static inline bool memo_answers(uint64_t head, int score, int target) {
    return (head != 0) & (((head & MEMO_LOWER) != 0) == (score >= target));
}

#endif
