/* Wins by a sequence of threats, each of which leaves the defender one reply. For rules without
 * gravity or misère. A sequence that is found is a proof; finding none proves nothing. */
#ifndef TICTACTOE_SOLVER_LINES_CHASE_H
#define TICTACTOE_SOLVER_LINES_CHASE_H

#include "ai/solver/lines/frame.h"
#include "ai/solver/memo.h"

enum { CHASE_STEPS = 400, STEPS_PER_NODE = 4 };

typedef struct {
    Space *space;
    bool exact, relaxed;
    int steps_left;
    /* After a win, the cells where one more mark of the defender could have mattered: those that
     * the sequence uses, and those that would turn one of its replies into a threat. */
    Cells zone;
} Chase;

#define FOR_EACH_THROUGH(at, lines, cell)                                                          \
    for (const uint16_t *at = (lines)->through + (lines)->first_through[cell],                     \
                        *at##_end = (lines)->through + (lines)->first_through[(cell) + 1];         \
         at < at##_end; at++) /* NOLINT(bugprone-macro-parentheses): `at` is a name to declare */

ALWAYS_INLINE Opening opening_of(Cells two) {
    const int first = lowest(two);
    return (Opening){{(uint16_t)first, (uint16_t)lowest(two ^ only(first))}};
}

/* The cells that a line lacks, or none if its owner can no longer complete it. */
ALWAYS_INLINE Cells lacking(const Chase *chase, const SideLines *lines, int line, Cells own,
                            Cells other) {
    const Cells cells = line_at(lines, line);
    bool spoilt = some(cells & other);
    if (UNLIKELY(chase->exact)) spoilt |= some(fences_of(lines, line) & own);
    return when(!spoilt, cells & ~own);
}

/* The cells lacked by the defender's lines through `cell` that lack at most `most`. */
ALWAYS_INLINE Cells counter_cells(const Chase *chase, int cell, Cells own, Cells other, int most) {
    const SideLines *lines = chase->space->lines[DEFENDER];
    Cells cells = NO_CELLS;
    if (chase->relaxed) return cells;
    FOR_EACH_THROUGH (line, lines, cell) {
        const Cells need = lacking(chase, lines, *line, other, own);
        cells |= when(size_of(need) <= most, need);
    }
    return cells;
}

/* The attacker, with marks `own`, is to move and has no threat yet; `block` is the cell of the
 * defender's threat, if any. `openings[depth]` holds `count` ways to threaten. Returns how many
 * moves the attacker takes to win, at most `moves`, or 0. */
static int chase_on(Chase *chase, int depth, int count, const Cells *marks, int moves,
                    uint64_t path) {
    const Cells own = marks[0], other = marks[1], block = marks[2];
    Space *space = chase->space;
    const SideLines *lines = space->lines[ATTACKER];
    const Opening *openings = space->openings[depth];
    Cells once = NO_CELLS, twice = NO_CELLS;
    for (int i = 0; i < count; i++) {
        const Cells two = only(openings[i].cells[0]) | only(openings[i].cells[1]);
        twice |= once & two;
        once |= two;
    }
    if (some(block)) once &= block, twice &= block;
    /* Likely forks first. */
    const Cells rounds[2] = {twice, when(moves > 2 && depth < CHASE_DEPTH - 1, once & ~twice)};
    for (int round = 0; round < 2; round++) {
        int cell;
        FOR_EACH_OF (cell, rounds[round]) {
            const uint64_t next_path =
                path + ((cell + 1) * HASH_FACTOR >> 8) * ((cell + 1) * HASH_FACTOR >> 20);
            uint64_t *dead_end = &space->dead_ends[(next_path >> 32) % CHASE_MEMORY];
            if (*dead_end == next_path) continue;
            if (--chase->steps_left < 0) return 0;
            const Cells next_own = own | only(cell);
            Opening *next = space->openings[depth + 1];
            Cells threats = NO_CELLS;
            int next_count = 0;
            FOR_EACH_THROUGH (line, lines, cell) {
                const Cells need = lacking(chase, lines, *line, next_own, other);
                const int size = size_of(need);
                threats |= when(size == 1, need);
                if (size == 2 && next_count < CHASE_WIDTH) next[next_count++] = opening_of(need);
            }
            const int threat_count = size_of(threats);
            if (threat_count > 1) {
                chase->zone |= threats | only(cell);
                return 2;
            }
            /* A threat that opens nothing new leads nowhere, unless it is also a block. */
            if (threat_count == 0 || !(next_count || some(block)) || moves <= 2 ||
                depth == CHASE_DEPTH - 1)
                continue;
            const int reply = lowest(threats);
            const Cells next_marks[3] = {next_own, other | threats,
                                         counter_cells(chase, reply, next_own, other | threats, 1)};
            if (size_of(next_marks[2]) > 1) continue;
            for (int i = 0; i < count && next_count < CHASE_WIDTH; i++) {
                const int a = openings[i].cells[0], b = openings[i].cells[1];
                next[next_count] = openings[i];
                next_count += (a != cell) & (a != reply) & (b != cell) & (b != reply);
            }
            const int taken =
                chase_on(chase, depth + 1, next_count, next_marks, moves - 1, next_path);
            if (taken) {
                chase->zone |= only(cell) | threats |
                               counter_cells(chase, reply, next_own, other | threats, 2);
                return taken + 1;
            }
            *dead_end = next_path;
        }
    }
    return 0;
}

/* How many moves the attacker takes to win by threats if it moves now, at most `moves`, or 0.
 * Neither side may have a threat. A win sets `zone`: it stands, in as many moves, after any mark
 * of the defender outside that, because such a mark neither gets in the way nor ever threatens. */
static int chase_win(Worker *worker, const Frame *frame, int moves, Cells *zone) {
    Space *space = worker->space;
    const Cells *needs = space->needs[ATTACKER];
    int count = 0;
    for (int i = 0; i < frame->live[ATTACKER] && count < CHASE_WIDTH; i++)
        if (size_of(needs[i]) == 2) space->openings[0][count++] = opening_of(needs[i]);
    if (count == 0 || moves < 2) return 0;
    const Lines *layout = worker->layout;
    Chase chase = {space, layout->exact, worker->question.relaxed, TUNE(3, CHASE_STEPS)};
    const Cells marks[3] = {frame->marks[ATTACKER], frame->marks[DEFENDER], NO_CELLS};
    const int taken = chase_on(&chase, 0, count, marks, moves, ++space->chases * HASH_FACTOR);
    worker->nodes += (TUNE(3, CHASE_STEPS) - chase.steps_left) / STEPS_PER_NODE;
    if (!taken) return 0;
    needs = space->needs[DEFENDER];
    for (int i = 0; i < frame->live[DEFENDER]; i++)
        chase.zone |= when(size_of(needs[i]) <= 2, needs[i]);
    *zone = chase.zone;
    return taken;
}

#endif
