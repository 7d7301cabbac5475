/* Guessing which move on a gravity board will settle a question soonest. */
#ifndef TICTACTOE_SOLVER_COLUMNS_ORDER_H
#define TICTACTOE_SOLVER_COLUMNS_ORDER_H

#include "ai/solver/columns/patterns.h"

typedef struct {
    int16_t urgent;       /* threats that must be blocked now */
    int16_t next;         /* threats one above a playable cell */
    int16_t stacked;      /* threats on top of one another */
    int16_t well_placed;  /* later threats on rows that zugzwang gives the player */
    int16_t badly_placed; /* and on the other rows */
    int16_t sole;         /* threats that the opponent does not share */
    int16_t flat_pairs;   /* level and diagonal lines two marks short */
    int16_t tall_pairs;   /* vertical ones */
    int16_t spoiled;      /* a threat of one's own, given away by playing under it */
    int16_t own_lines;    /* lines within the cells that following up would give the player */
    int16_t other_lines;  /* and the opponent */
    int16_t odd_columns;
    int16_t top;    /* the move fills its column */
    int16_t centre; /* columns from the edge */
} Weights;

/* Fitted to the cost of each move's search in positions from random games. Indexed by whether the
 * number of empty cells is odd, then by whether the player is the attacker. */
static const Weights WEIGHTS[2][2] = {
    {{150, 40, 30, 88, 24, 40, 33, 42, -32, 7, -6, -3, 22, 13},
     {132, 51, 69, 62, 64, 11, 32, 40, -60, -7, -3, -2, 11, 12}},
    {{139, 53, 14, 68, 27, 37, 29, 54, -30, -12, -15, -6, 32, 15},
     {111, 45, 78, 74, 62, -14, 45, 63, -59, 0, -22, -6, 57, -7}},
};

/* The promise of each lane's `move`, which led to `at`, where the player's marks are `theirs`. */
ALWAYS_INLINE Numbers promise_of(const Columns *layout, const Positions *at, Lanes move,
                                 Lanes old_threats, bool odd, bool attacking, Numbers centrality) {
    const Weights *weights = &WEIGHTS[odd][attacking];
    const Lanes upper = load(&layout->upper), threats = at->their_threats;
    const Lanes useful = threats & ~up(at->my_threats, VERTICAL), later = useful & ~at->playable;
    const Lanes flip = (Lanes){0} - !odd, own_rows = upper ^ flip;
    const Lanes claimed = ((upper & ~at->playable) ^ flip) & at->empty;
    Numbers flat_pairs = {0};
    Numbers own_lines = count_words(lines_within(layout, at->theirs | claimed, VERTICAL));
    Numbers other_lines =
        count_words(lines_within(layout, at->mine | (at->empty ^ claimed), VERTICAL));
    FOR_EACH_SLOPE (step, layout) {
        flat_pairs += count_words(lines_two_short(layout, at->theirs, at->empty, step));
        own_lines += count_words(lines_within(layout, at->theirs | claimed, step));
        other_lines += count_words(lines_within(layout, at->mine | (at->empty ^ claimed), step));
    }
    return total(times(count_words(threats & at->playable), weights->urgent) +
                 times(count_words(useful & up(at->playable, VERTICAL)), weights->next) +
                 times(count_words(threats & down(threats, VERTICAL)), weights->stacked) +
                 times(count_words(later & own_rows), weights->well_placed) +
                 times(count_words(later & ~own_rows), weights->badly_placed) +
                 times(count_words(threats & ~at->my_threats), weights->sole) +
                 times(flat_pairs, weights->flat_pairs) +
                 times(count_words(lines_two_short(layout, at->theirs, at->empty, VERTICAL)),
                       weights->tall_pairs) +
                 times(count_words(old_threats & up(move, VERTICAL)), weights->spoiled) +
                 times(own_lines, weights->own_lines) + times(other_lines, weights->other_lines) +
                 times(count_words(at->playable & upper), weights->odd_columns) +
                 times(count_words(move & load(&layout->top)), weights->top) +
                 times(centrality, weights->centre));
}

#endif
