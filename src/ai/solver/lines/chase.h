/* Wins by a sequence of threats, each of which leaves the defender one reply. For rules without
 * gravity or misère. A sequence that is found is a proof; finding none proves nothing. Here the
 * attacker is whoever makes the threats. */
#ifndef TICTACTOE_SOLVER_LINES_CHASE_H
#define TICTACTOE_SOLVER_LINES_CHASE_H

#include "ai/solver/lines/frame.h"
#include "ai/solver/memo.h"
#include "core/random.h"

enum { CHASE_STEPS = 400, STEPS_PER_NODE = 4 };

/* The two empty cells of a line that lacks two: a mark on either threatens the other. */
typedef Cells Opening;

typedef struct {
    Space *space;
    Role role;
    bool exact, relaxed;
    int steps_left;
    /* After a win, the cells where one more mark of the defender could have mattered: those that
     * the sequence uses, and those that would turn one of its replies into a threat. */
    Cells zone;
} Chase;

/* NOLINTBEGIN(bugprone-macro-parentheses): `at` is a name to declare */
#define FOR_EACH_THROUGH(at, lines, cell)                                                          \
    for (const uint16_t *at = (lines)->through + (lines)->first_through[cell],                     \
                        *at##_end = (lines)->through + (lines)->first_through[(cell) + 1];         \
         at < at##_end; at++)
/* NOLINTEND(bugprone-macro-parentheses) */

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
    const SideLines *lines = chase->space->lines[!chase->role];
    Cells cells = NO_CELLS;
    if (chase->relaxed) return cells;
    FOR_EACH_THROUGH (line, lines, cell) {
        const Cells need = lacking(chase, lines, *line, other, own);
        cells |= when(size_of(need) <= most, need);
    }
    return cells;
}

/* A point in a sequence. The attacker is to move, and has no threat. */
typedef struct {
    Cells own, other;
    Cells block; /* the cell of the defender's threat, if it has one */
    /* Unrelated threats in every combination would swamp the search. So each one carries on from
     * the last, on a cell of `lead`, or is an aside that the next one must then build on. */
    Cells lead;
    bool may_digress;
    int count; /* of openings */
    int moves; /* that the attacker has left */
    uint64_t path;
} Link;

/* What a move does to the attacker's lines through it: the cells that they now lack. */
typedef struct {
    Cells threats, twos, threes;
    int count; /* of new openings */
} Gain;

ALWAYS_INLINE Gain gain_of(const Chase *chase, int cell, Cells own, Cells other,
                           Opening *openings) {
    const SideLines *lines = chase->space->lines[chase->role];
    Gain gain = {NO_CELLS};
    FOR_EACH_THROUGH (line, lines, cell) {
        const Cells need = lacking(chase, lines, *line, own, other);
        const int size = size_of(need);
        gain.threats |= when(size == 1, need);
        gain.twos |= when(size == 2, need);
        gain.threes |= when(size == 3, need);
        openings[gain.count] = need;
        gain.count += (size == 2) & (gain.count < CHASE_WIDTH - 1);
    }
    return gain;
}

static int chase_on(Chase *chase, const Link *link, Opening *openings, Cells forks);

/* Like chase_on, for the sequences that start with `cell`. */
ALWAYS_INLINE int chase_from(Chase *chase, const Link *link, Opening *openings, int cell) {
    const uint64_t path = link->path + random_mix(0, (uint64_t)cell);
    uint64_t *dead_end = &chase->space->dead_ends[path % CHASE_MEMORY];
    if (*dead_end == path || --chase->steps_left < 0) return 0;
    Opening *next_openings = openings + link->count;
    const Cells own = link->own | only(cell);
    const Gain gain = gain_of(chase, cell, own, link->other, next_openings);
    const int threat_count = size_of(gain.threats);
    if (threat_count > 1) {
        chase->zone = gain.threats | only(cell);
        return 2;
    }
    if (threat_count == 0 || link->moves <= 2) return 0;
    const Cells used = gain.threats | only(cell);
    const bool leads = some(link->block) || (gain.count > 0 && has(&link->lead, cell));
    Link next = {.own = own,
                 .other = link->other | gain.threats,
                 .count = gain.count,
                 .lead = some(link->block) ? link->lead | gain.twos
                         : leads           ? gain.twos
                                           : gain.threes,
                 .may_digress = leads,
                 .moves = link->moves - 1,
                 .path = path};
    for (int i = 0; i < link->count; i++) {
        next_openings[next.count] = openings[i];
        next.count += !some(openings[i] & used) & (next.count < CHASE_WIDTH - 1);
    }
    Cells once = NO_CELLS, forks = NO_CELLS;
    for (int i = 0; i < next.count; i++) forks |= once & next_openings[i], once |= next_openings[i];
    if (!some(forks | (once & (next.lead | when(leads, once))))) return 0;
    const int reply = lowest(gain.threats);
    next.block = counter_cells(chase, reply, own, next.other, 1);
    const int taken = size_of(next.block) > 1 ? 0 : chase_on(chase, &next, next_openings, forks);
    if (taken)
        chase->zone |= used | counter_cells(chase, reply, own, next.other, 2);
    else if (leads)
        *dead_end = path;
    return taken ? taken + 1 : 0;
}

/* How many moves the attacker takes to win, or 0. `forks` are the cells on two of its openings. */
static int chase_on(Chase *chase, const Link *link, Opening *openings, Cells forks) {
    Cells all = NO_CELLS;
    for (int i = 0; i < link->count; i++) all |= openings[i];
    const Cells allowed = some(link->block) ? link->block : all;
    const Cells rest = when(link->moves > 2, all & ~forks);
    const Cells rounds[] = {forks, rest & link->lead,
                            when(link->may_digress || some(link->block), rest & ~link->lead)};
    for (int round = 0; round < 3; round++) {
        int cell;
        FOR_EACH_OF (cell, rounds[round] & allowed) {
            const int taken = chase_from(chase, link, openings, cell);
            if (taken) return taken;
        }
    }
    return 0;
}

/* How many moves `role` takes to win by threats, or 0, if it moves now: after its opponent's
 * `reply`, unless that is NO_CELL. Neither side may have a threat in the frame.
 *
 * A win sets `zone`. It stands, in as many moves, after one more mark of the opponent outside that,
 * because such a mark neither gets in the way nor ever threatens. */
static int chase_win(Worker *worker, const Frame *frame, Role role, int reply, Cells *zone) {
    Space *space = worker->space;
    const Lines *layout = worker->layout;
    const int moves = (frame->plies + (frame->mover == role)) / 2;
    const Cells *needs = space->needs[role], played = reply == NO_CELL ? NO_CELLS : only(reply);
    Chase chase = {space, role, layout->exact, worker->question.relaxed, CHASE_STEPS};
    Link first = {frame->marks[role], frame->marks[!role] | played, .lead = frame->empty,
                  .moves = moves < CHASE_DEPTH ? moves : CHASE_DEPTH,
                  .path = ++space->chases * HASH_FACTOR};
    Opening *openings = space->openings;
    Cells once = NO_CELLS, forks = NO_CELLS;
    for (int i = 0; i < frame->live[role]; i++) {
        const bool blocked = some(needs[i] & played);
        const Cells two = when((size_of(needs[i]) == 2) & !blocked, needs[i]);
        forks |= once & two, once |= two;
        openings[first.count] = two;
        first.count += some(two) & (first.count < CHASE_WIDTH - 1);
    }
    if (first.count == 0 || moves < 2) return 0;
    if (reply != NO_CELL) first.block = counter_cells(&chase, reply, first.own, first.other, 1);
    const int taken = size_of(first.block) > 1 ? 0 : chase_on(&chase, &first, openings, forks);
    worker->nodes += (CHASE_STEPS - chase.steps_left) / STEPS_PER_NODE;
    if (!taken) return 0;
    needs = space->needs[!role];
    for (int i = 0; i < frame->live[!role]; i++)
        chase.zone |= when(size_of(needs[i] & ~played) <= 2, needs[i]);
    *zone = chase.zone;
    return taken;
}

#endif
