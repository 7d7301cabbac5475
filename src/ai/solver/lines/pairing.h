/* Pairings: disjoint pairs of cells such that each line holds a whole pair.
 *
 * A defender who answers a move on a pair with its partner never lets one side own a pair, so the
 * attacker completes none of those lines. Under misère the same goes for the defender's own lines:
 * it answers on the partner, or else takes an unpaired cell, or else opens a pair. At most one
 * partner of its own is ever left empty, and by parity that is never the only cell left to it. */
#ifndef TICTACTOE_SOLVER_LINES_PAIRING_H
#define TICTACTOE_SOLVER_LINES_PAIRING_H

#include "ai/solver/lines/frame.h"

enum { PAIRING_MAX_LINES = 64 };

/* Looks for a pairing greedily, serving first the line with the fewest cells left. Failing proves
 * nothing. On success `used` is the paired cells. */
static bool find_pairing(Space *space, Role role, int count, Cells *used) {
    const Cells *needs = space->needs[role];
    if (count > PAIRING_MAX_LINES) return false;
    Cells cells = NO_CELLS;
    for (int i = 0; i < count; i++) cells |= needs[i];
    /* Sparse lines need a pair each. */
    if (space->lines[role]->sparse && 2 * count > size_of(cells)) return false;
    uint64_t *crossed = space->crossed;
    int a, b;
    FOR_EACH_OF (a, cells) crossed[a] = 0;
    for (int i = 0; i < count; i++)
        FOR_EACH_OF (a, needs[i]) crossed[a] |= 1ULL << i;
    Cells free = cells;
    for (uint64_t open = ~0ULL >> (64 - count); open;) {
        /* The open lines with at most two, three and four free cells. */
        uint64_t tight[3] = {0};
        int scarcest = MAX_CELLS * PAIRING_MAX_LINES;
        for (uint64_t left = open; left; left &= left - 1) {
            const int line = __builtin_ctzll(left), room = size_of(needs[line] & free);
            const int rank = room * PAIRING_MAX_LINES + line;
            scarcest = rank < scarcest ? rank : scarcest;
            for (int i = 0; i < 3; i++) tight[i] |= (uint64_t)(room <= 2 + i) << line;
        }
        if (scarcest < 2 * PAIRING_MAX_LINES) return false;
        int best = INT32_MIN, pair[2] = {0};
        Cells partners = needs[scarcest % PAIRING_MAX_LINES] & free;
        FOR_EACH_OF (a, partners) {
            partners ^= only(a);
            FOR_EACH_OF (b, partners) {
                const uint64_t served = crossed[a] & crossed[b] & open;
                const uint64_t narrowed = (crossed[a] ^ crossed[b]) & open;
                const int worth = 4 * word_count(served) - word_count(narrowed) -
                                  word_count(narrowed & tight[2]) -
                                  2 * word_count(narrowed & tight[1]) -
                                  64 * word_count(narrowed & tight[0]);
                if (worth > best) best = worth, pair[0] = a, pair[1] = b;
            }
        }
        open &= ~(crossed[pair[0]] & crossed[pair[1]]);
        free &= ~(only(pair[0]) | only(pair[1]));
    }
    *used = cells & ~free;
    return true;
}

#endif
