/* Guessing which move will settle a question soonest. */
#ifndef TICTACTOE_SOLVER_LINES_ORDER_H
#define TICTACTOE_SOLVER_LINES_ORDER_H

#include "ai/solver/lines/frame.h"

enum { WEIGHED_SIZES = 10, LINKED_SIZES = 5, KILLER_WEIGHT = 300 };

/* What a line adds to each cell that it lacks. It is the line's potential, except in a narrow
 * search, where lines close to a threat count for more. */
ALWAYS_INLINE uint32_t weight_of(const Frame *frame, Role owner, int size) {
    const uint32_t potential = 1U << (size < WEIGHED_SIZES ? WEIGHED_SIZES - size : 0);
    if (frame->node.effort == FULL_EFFORT)
        return potential * (frame->mover == ATTACKER && owner == DEFENDER ? 2 : 4);
    return potential * (size == 3 ? 6 : size == 2 && owner != frame->mover ? 12 : 4);
}

/* Sequences of threats grow from lines that cross, so a move gains by each cell at which one of
 * its lines meets other good lines of the attacker. */
static void weigh_crossings(const Space *space, const Frame *frame, Cells moves) {
    static const uint32_t STRENGTHS[LINKED_SIZES] = {[2] = 6, [3] = 4, [4] = 1};
    const Cells *needs = space->needs[ATTACKER];
    uint32_t *strengths = space->strengths;
    int cell;
    FOR_EACH_OF (cell, frame->empty) strengths[cell] = 0;
    for (int i = 0; i < frame->live[ATTACKER]; i++) {
        const int size = size_of(needs[i]);
        if (size < LINKED_SIZES)
            FOR_EACH_OF (cell, needs[i]) strengths[cell] += STRENGTHS[size];
    }
    for (int i = 0; i < frame->live[ATTACKER]; i++) {
        const int size = size_of(needs[i]);
        if (size <= 2 || size >= LINKED_SIZES) continue;
        const uint32_t own = STRENGTHS[size];
        uint32_t sum = 0;
        FOR_EACH_OF (cell, needs[i]) sum += (strengths[cell] - own) * (strengths[cell] - own);
        FOR_EACH_OF (cell, needs[i] & moves)
            space->weights[cell] += own * (sum - (strengths[cell] - own) * (strengths[cell] - own));
    }
}

/* Adds `moves` to the frame's list. */
ALWAYS_INLINE void list_in_order(const Worker *worker, Frame *frame, Cells moves) {
    const Lines *layout = worker->layout;
    const Space *space = worker->space;
    Node *node = &frame->node;
    int cell;
    FOR_EACH_OF (cell, moves) space->weights[cell] = 0;
    for (Role role = ATTACKER; role <= DEFENDER; role++) {
        const Cells *needs = space->needs[role];
        for (int i = 0; i < frame->live[role]; i++) {
            const uint32_t weight = weight_of(frame, role, size_of(needs[i]));
            FOR_EACH_OF (cell, needs[i] & moves) space->weights[cell] += weight;
        }
    }
    const bool narrow_attack = frame->mover == ATTACKER && node->effort < FULL_EFFORT;
    if (narrow_attack) weigh_crossings(space, frame, moves);
    FOR_EACH_OF (cell, moves) {
        uint32_t weight = space->weights[cell];
        if (narrow_attack)
            weight +=
                KILLER_WEIGHT * (2 * (cell == frame->killers[0]) + (cell == frame->killers[1]));
        if (weight >= MOVE_ORDER_LIMIT) weight = MOVE_ORDER_LIMIT - 1;
        node->moves[node->count++] =
            make_move(cell, (int)(layout->misere ? MOVE_ORDER_LIMIT - 1 - weight : weight));
    }
}

#endif
