/* What a gravity position's score must lie between, without a search. */
#ifndef TICTACTOE_SOLVER_COLUMNS_BOUNDS_H
#define TICTACTOE_SOLVER_COLUMNS_BOUNDS_H

#include "ai/solver/columns/patterns.h"

typedef struct {
    Numbers least, most;
} Bounds;

/* Lowers `most` to what the opponent can hold the mover to by following up.
 *
 * The opponent answers each move on top of it, and so gets every upper cell that is not playable
 * yet. That needs an even number of empty cells in each column, and two tricks mend the odd ones.
 * Their playable cells are paired off: a move on one is answered on its partner, and we let the
 * mover have both. If one is left over, it must hold a threat of the opponent on a lower cell:
 * following up in that column gives the opponent the lower cells, and the game ends at that threat
 * before the column fills. So the opponent always has an answer.
 *
 * The mover then cannot win unless it has a line among the remaining cells. It never gets a cell
 * above a threat that the opponent will claim. Nor does it complete a line that lies straight above
 * a parallel one of the opponent, whose cells are all filled first. If the mover has no line and
 * the opponent has one, the opponent wins, with the cells above its claimed threats still empty. */
ALWAYS_INLINE Numbers limit_by_following_up(const Columns *layout, const Positions *at,
                                            Numbers empty_count, Numbers most) {
    const Lanes upper = load(&layout->upper), odd = (Lanes)((empty_count & 1) != 0);
    const Lanes stoppers =
        at->their_threats & ~upper & whole_columns(layout, at->playable & upper) & odd;
    const Lanes stopped = whole_columns(layout, stoppers ^ without_lowest(stoppers));
    const Lanes claimed = (upper ^ stopped) & at->empty & ~at->playable;
    const Lanes unreached = above(layout, at->their_threats & claimed);
    const Lanes theirs = at->theirs | claimed, mine = empty_cells(layout, theirs | unreached);
    Lanes my_lines = lines_within(layout, mine, VERTICAL), their_lines = {0};
    FOR_EACH_SLOPE (step, layout) {
        const Lanes lines = lines_within(layout, theirs, step);
        their_lines |= lines;
        my_lines |= lines_within(layout, mine, step) & ~above(layout, lines);
    }
    const Lanes held = (~odd | any(stoppers)) & ~any(my_lines);
    const Numbers loss = -1 - total(count_words(unreached));
    return choose_number(held, loss & (Numbers)any(their_lines), most);
}

/* `moves` are the mover's safe moves. A win on the next move scores the number of empty cells. */
ALWAYS_INLINE Bounds bounds_of(const Columns *layout, const Positions *at, Lanes moves) {
    const Numbers empty_count = total(count_words(at->empty));
    /* The mover cannot win on this move, nor lose on the next if it has a safe one. */
    Numbers most = (empty_count - 2) & (empty_count > 2);
    Numbers least = (3 - empty_count) & (empty_count > 3);
    most &= (Numbers)has_line_within(layout, at->mine | at->empty);
    least &= (Numbers)has_line_within(layout, at->theirs | at->empty);
    most = limit_by_following_up(layout, at, empty_count, most);
    const Lanes stuck = ~any(moves);
    const Numbers loss = (1 - empty_count) & (empty_count > 0);
    return (Bounds){choose_number(stuck, loss, least), choose_number(stuck, loss, most)};
}

#endif
