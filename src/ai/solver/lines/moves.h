/* Which moves need a search. */
#ifndef TICTACTOE_SOLVER_LINES_MOVES_H
#define TICTACTOE_SOLVER_LINES_MOVES_H

#include "ai/solver/lines/judge.h"
#include "ai/solver/lines/order.h"

enum {
    SYMMETRY_MAX_PLY = 8,     /* later positions are seldom symmetric */
    COMPANION_MAX_LINES = 256 /* among more lines, cells seldom outrank one another */
};

/* If every line through one cell also runs through another, then under plain rules the other is at
 * least as good a move: swap the two cells in a strategy that starts with the first, and the mover
 * completes a line no later, and the opponent no sooner. Under misère that makes the first at least
 * as good. Of equals, the lowest stays. Returns the outranked moves, and for each sets `betters`
 * to one that outranks it. */
ALWAYS_INLINE Cells find_outranked(const Worker *worker, const Frame *frame, uint32_t *betters) {
    const Lines *layout = worker->layout;
    const Space *space = worker->space;
    Cells *companions = space->companions, outranked = NO_CELLS;
    if (!is_plain(layout) || frame->live[0] + frame->live[1] > COMPANION_MAX_LINES)
        return outranked;
    int cell, other;
    /* Where sparse lines cross, a cell has no companion. */
    Cells suspects = frame->candidates;
    for (Role role = ATTACKER; role <= DEFENDER; role++)
        if (space->lines[role]->sparse)
            suspects &= ~crossings_of(space->needs[role], frame->live[role]);
    if (!some(suspects)) return outranked;
    FOR_EACH_OF (cell, suspects) companions[cell] = frame->candidates;
    for (Role role = ATTACKER; role <= DEFENDER; role++)
        gather_companions(companions, suspects, space->needs[role], frame->live[role]);
    FOR_EACH_OF (cell, suspects) {
        FOR_EACH_OF (other, companions[cell] & ~only(cell)) {
            const int worse = layout->misere ? other : cell, better = cell + other - worse;
            if (has(&suspects, other) && has(&companions[other], cell) && worse < better) continue;
            outranked |= only(worse);
            betters[worse] = (uint32_t)better;
        }
    }
    return outranked;
}

ALWAYS_INLINE bool keeps_marks(const uint16_t *image, const Frame *frame) {
    int cell;
    for (Role role = ATTACKER; role <= DEFENDER; role++) {
        FOR_EACH_OF (cell, frame->marks[role]) {
            if (!has(&frame->marks[role], image[cell])) return false;
        }
    }
    return true;
}

/* The moves that a symmetry of the position maps to a lower one of `moves`. */
static Cells find_mirrored(const Lines *layout, const Frame *frame, Cells moves) {
    Cells mirrored = NO_CELLS;
    int cell;
    for (int i = 1; i < layout->symmetry_count; i++) {
        const uint16_t *image = layout->symmetries + i * layout->cells;
        if (!keeps_marks(image, frame)) continue;
        FOR_EACH_OF (cell, moves) {
            if (image[cell] < cell && has(&moves, image[cell])) mirrored |= only(cell);
        }
    }
    return mirrored;
}

/* Lists the candidates within `wanted` that no other makes needless. */
ALWAYS_INLINE void list_moves(const Worker *worker, Frame *frame, Cells wanted) {
    const Lines *layout = worker->layout;
    const Space *space = worker->space;
    Node *node = &frame->node;
    const Cells outranked = find_outranked(worker, frame, space->betters);
    Cells moves = frame->candidates & wanted & ~outranked;
    if (node->ply <= SYMMETRY_MAX_PLY) {
        const Cells mirrored = find_mirrored(layout, frame, moves);
        moves &= ~mirrored;
        if (some(mirrored)) frame->zone = frame->empty;
    }
    list_in_order(worker, frame, moves);
    if (!worker->question.relaxed || frame->mover != ATTACKER) return;
    int cell;
    FOR_EACH_OF (cell, outranked) {
        node->moves[node->count + frame->outranked++] = make_move(cell, (int)space->betters[cell]);
    }
}

#endif
