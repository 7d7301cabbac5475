/* Which moves to search, and in what order. */
#ifndef TICTACTOE_SOLVER_LINES_MOVES_H
#define TICTACTOE_SOLVER_LINES_MOVES_H

#include "ai/solver/lines/judge.h"

enum {
    SYMMETRY_MAX_PLY = 8,     /* later positions are seldom symmetric */
    COMPANION_MAX_LINES = 256 /* among more lines, cells seldom outrank one another */
};

/* Each cell weighs the potential of the lines through it. */
ALWAYS_INLINE void weigh_cells(const Worker *worker, const Frame *frame, Cells cells) {
    const Space *space = worker->space;
    int cell;
    FOR_EACH_OF (cell, cells) space->weights[cell] = 0;
    for (Role role = ATTACKER; role <= DEFENDER; role++) {
        const Cells *needs = space->needs[role];
        const uint32_t scale = frame->mover == ATTACKER ? (role == ATTACKER ? 4 : TUNE(5, 2))
                                                        : (role == ATTACKER ? 4 : TUNE(6, 4));
        for (int i = 0; i < frame->live[role]; i++) {
            const int size = size_of(needs[i]);
            const uint32_t weight = scale << (size < 10 ? 10 - size : 0);
            FOR_EACH_OF (cell, needs[i] & cells) space->weights[cell] += weight;
        }
    }
}

/* If every line through one cell also runs through another, then under plain rules the other is at
 * least as good a move: swap the two cells in a strategy that starts with the first, and the mover
 * completes a line no later, and the opponent no sooner. Under misère that makes the first at least
 * as good. Of equals, the lowest stays. Returns the outranked moves, and lists each in `outranked`
 * with one that outranks it. */
ALWAYS_INLINE Cells find_outranked(const Worker *worker, const Frame *frame, uint32_t *betters) {
    const Lines *layout = worker->layout;
    const Space *space = worker->space;
    Cells *companions = space->companions, outranked = NO_CELLS;
    if (!is_plain(layout) || frame->live[0] + frame->live[1] > COMPANION_MAX_LINES)
        return outranked;
    int cell, other;
    FOR_EACH_OF (cell, frame->empty) companions[cell] = frame->candidates;
    for (Role role = ATTACKER; role <= DEFENDER; role++)
        gather_companions(companions, space->needs[role], frame->live[role]);
    FOR_EACH_OF (cell, frame->candidates) {
        FOR_EACH_OF (other, companions[cell] & ~only(cell)) {
            const int worse = layout->misere ? other : cell, better = cell + other - worse;
            if (has(&companions[other], cell) && worse < better) continue;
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
    weigh_cells(worker, frame, moves);
    int cell;
    FOR_EACH_OF (cell, moves) {
        const uint32_t weight = space->weights[cell];
        const int order = weight < MOVE_ORDER_LIMIT ? (int)weight : MOVE_ORDER_LIMIT - 1;
        node->moves[node->count++] =
            make_move(cell, layout->misere ? MOVE_ORDER_LIMIT - 1 - order : order);
    }
    if (!worker->question.relaxed || frame->mover != ATTACKER) return;
    FOR_EACH_OF (cell, outranked) {
        node->moves[node->count + frame->outranked++] = make_move(cell, (int)space->betters[cell]);
    }
}

#endif
