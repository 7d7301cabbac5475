/* Lines and threats on a gravity board, found by shifting. A direction is its step in bits. */
#ifndef TICTACTOE_SOLVER_COLUMNS_PATTERNS_H
#define TICTACTOE_SOLVER_COLUMNS_PATTERNS_H

#include "ai/solver/columns/lanes.h"

#ifdef FIXED_K
#define LINE_LENGTH(layout) ((void)(layout), FIXED_K)
#else
#define LINE_LENGTH(layout) ((layout)->k)
#endif

enum { VERTICAL = 1 };

/* Down to the right, level, and up to the right. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `step` is a name to declare */
#define FOR_EACH_SLOPE(step, layout)                                                               \
    _Pragma("GCC unroll 3") for (int slope = 0, step = (layout)->height; slope < 3; slope++, step++)
/* NOLINTEND(bugprone-macro-parentheses) */

ALWAYS_INLINE Lanes empty_cells(const Columns *layout, Lanes taken) {
    return load(&layout->board) & ~taken;
}

ALWAYS_INLINE Lanes playable_cells(const Columns *layout, Lanes taken) {
    return plus(taken, load(&layout->bottom)) & load(&layout->board);
}

/* The cells higher than one of `cells` in the same column. */
ALWAYS_INLINE Lanes above(const Columns *layout, Lanes cells) {
    cells |= load(&layout->guards);
    return ~(cells ^ minus(cells, load(&layout->bottom))) & load(&layout->board);
}

/* Every cell of the columns that hold one of `cells`. */
ALWAYS_INLINE Lanes whole_columns(const Columns *layout, Lanes cells) {
    const Lanes guards = plus(cells, load(&layout->board)) & load(&layout->guards);
    return minus(guards, down(guards, layout->height));
}

/* The first cell of each line that lies within `cells`. */
ALWAYS_INLINE Lanes lines_within(const Columns *layout, Lanes cells, int step) {
    if (LINE_LENGTH(layout) == 4) {
        const Lanes pairs = cells & down(cells, step);
        return pairs & down(pairs, 2 * step);
    }
    Lanes run = cells;
    for (int i = 1; i < LINE_LENGTH(layout); i++) run = cells & down(run, step);
    return run;
}

ALWAYS_INLINE Lanes has_line_within(const Columns *layout, Lanes cells) {
    Lanes lines = lines_within(layout, cells, VERTICAL);
    FOR_EACH_SLOPE (step, layout) lines |= lines_within(layout, cells, step);
    return any(lines);
}

/* The first cell of each line within `marks | empty` that lacks at most two marks. */
ALWAYS_INLINE Lanes lines_two_short(const Columns *layout, Lanes marks, Lanes empty, int step) {
    if (LINE_LENGTH(layout) == 4) {
        const Lanes both = marks & down(marks, step), either = marks | down(marks, step);
        return lines_within(layout, marks | empty, step) &
               (both | down(both, 2 * step) | (either & down(either, 2 * step)));
    }
    Lanes full = marks, one_short = marks | empty, two_short = one_short;
    for (int i = 1; i < LINE_LENGTH(layout); i++) {
        two_short = (marks & down(two_short, step)) | (empty & down(one_short, step));
        one_short = (marks & down(one_short, step)) | (empty & down(full, step));
        full = marks & down(full, step);
    }
    return two_short;
}

/* The empty cells, playable or not, that would complete a line of `marks`. */
ALWAYS_INLINE Lanes threats_of(const Columns *layout, Lanes marks, Lanes empty) {
    const int k = LINE_LENGTH(layout);
    Lanes threats = up(marks, VERTICAL);
    for (int i = 2; i < k; i++) threats = up(threats & marks, VERTICAL);
    FOR_EACH_SLOPE (step, layout) {
#if FIXED_K == 4 /* the same, with shifts that do not wait for one another */
        const Lanes up1 = up(marks, step), up2 = up(marks, 2 * step);
        const Lanes down1 = down(marks, step), down2 = down(marks, 2 * step);
        threats |= up1 & up2 & (up(up1, 2 * step) | down1);
        threats |= down1 & down2 & (down(down1, 2 * step) | up1);
#else
        /* `before[i]` has i marks just before it, and `after` has the rest just after it. */
        Lanes before[COLUMNS_MAX_K], after = ~(Lanes){0};
        before[0] = after;
        for (int i = 1; i < k; i++) before[i] = up(before[i - 1] & marks, step);
        for (int i = k - 1; i >= 0; i--) {
            threats |= before[i] & after;
            after = down(after & marks, step);
        }
#endif
    }
    return threats & empty;
}

/* The moves after which the opponent, who has `threats`, cannot win at once: a block if one is
 * needed, and never the cell under a threat. */
ALWAYS_INLINE Lanes safe_moves(Lanes playable, Lanes threats) {
    const Lanes urgent = threats & playable;
    const Lanes candidates = (urgent | (playable & ~any(urgent))) & ~down(threats, VERTICAL);
    return candidates & ~any(without_lowest(urgent));
}

/* A position in each lane. `mine` is the side to move, who cannot win with this move. */
typedef struct {
    Lanes mine, theirs, empty, playable, my_threats, their_threats;
} Positions;

/* Plays `cells` in the lanes where `moving` holds, and hands those over to the other side. */
ALWAYS_INLINE void play_where(const Columns *layout, Positions *at, Lanes moving, Lanes cells) {
    const Lanes moved = at->mine | cells;
    at->mine = choose(moving, at->theirs, at->mine);
    at->theirs = choose(moving, moved, at->theirs);
    at->empty = empty_cells(layout, at->mine | at->theirs);
    at->playable = playable_cells(layout, at->mine | at->theirs);
    at->my_threats = choose(moving, at->their_threats, at->my_threats) & at->empty;
    at->their_threats = threats_of(layout, at->theirs, at->empty);
}

#endif
