/* What a position's lines show without a move being tried. */
#ifndef TICTACTOE_SOLVER_LINES_JUDGE_H
#define TICTACTOE_SOLVER_LINES_JUDGE_H

#include "ai/solver/lines/frame.h"
#include "ai/solver/memo.h"

/* A line that lacks n cells has potential 2^-n, in these units. Rounding up is safe. */
enum { POTENTIAL_BITS = 40, LINE_WORDS_PER_NODE = 64 };

typedef struct {
    Cells span;    /* every cell of the lines, and under `exact` their fences */
    Cells threats; /* cells that complete one */
    uint64_t potential;
} Survey;

ALWAYS_INLINE void add_to_survey(Survey *survey, bool live, Cells cells, Cells need, int size) {
    survey->span |= when(live, cells);
    survey->threats |= when(live & (size == 1), need);
    survey->potential += (uint64_t)live << (size < POTENTIAL_BITS ? POTENTIAL_BITS - size : 0);
}

/* Keeps the role's lines that avoid `blocked` and can be completed in `moves`: no other line can
 * affect whether the attacker wins by the deadline. They move to the front of the parent's list,
 * which so keeps its members. */
ALWAYS_INLINE Survey survey_lines(Worker *worker, Frame *frame, Role role, Cells blocked, int moves,
                                  bool exact) {
    const Space *space = worker->space;
    const SideLines *lines = space->lines[role];
    const Cells own = frame->marks[role];
    uint16_t *live = space->live[role];
    Cells *needs = space->needs[role];
    const int count = frame->live[role];
    Survey survey = {NO_CELLS};
    int kept = 0;
    for (int i = 0; i < count; i++) {
        const uint16_t line = live[i];
        const Cells cells = line_at(lines, line), need = cells & ~own;
        const Cells fences = exact ? fences_of(lines, line) : NO_CELLS;
        const int size = size_of(need);
        const bool keep = !some((cells & blocked) | (fences & own)) & (size <= moves);
        live[i] = live[kept];
        live[kept] = line;
        needs[kept] = need;
        kept += keep;
        add_to_survey(&survey, keep, cells | fences, need, size);
    }
    frame->live[role] = kept;
    worker->nodes += (unsigned)count * WORDS / LINE_WORDS_PER_NODE;
    return survey;
}

/* The cells on more than one of these lines. */
ALWAYS_INLINE Cells crossings_of(const Cells *needs, int count) {
    Cells once = NO_CELLS, twice = NO_CELLS;
    for (int i = 0; i < count; i++) twice |= once & needs[i], once |= needs[i];
    return twice;
}

/* Narrows the companions of each of `cells` to the cells on all its lines among these. */
ALWAYS_INLINE void gather_companions(Cells *companions, Cells cells, const Cells *needs,
                                     int count) {
    int cell;
    for (int i = 0; i < count; i++)
        FOR_EACH_OF (cell, needs[i] & cells) companions[cell] &= needs[i];
}

/* Pairs of cells that lie on exactly the same lines as each other, one pair for any set of lines.
 */
ALWAYS_INLINE Cells find_twins(Space *space, int count, Cells cells) {
    const Cells *needs = space->needs[ATTACKER];
    const Cells twice = crossings_of(needs, count);
    Cells twins = NO_CELLS;
    int cell, other;
    for (int i = 0; i < count; i++) {
        const Cells sole = needs[i] & ~twice;
        if (size_of(sole) >= 2)
            twins |= only(lowest(sole)) | only(lowest(sole ^ only(lowest(sole))));
    }
    if (some(twins) || space->lines[ATTACKER]->sparse) return twins;
    Cells *companions = space->companions;
    FOR_EACH_OF (cell, cells) companions[cell] = twice;
    gather_companions(companions, twice, needs, count);
    FOR_EACH_OF (cell, twice) {
        FOR_EACH_OF (other, companions[cell] & ~only(cell)) {
            if (has(&companions[other], cell) && !some(companions[cell] & twins))
                twins |= only(cell) | only(other);
        }
    }
    return twins;
}

/* In the relaxed game the defender answers one twin with the other, which kills all their lines
 * and takes nothing from the rest of its defence. So those lines can be set aside. */
static Survey set_twins_aside(Worker *worker, Frame *frame, Survey survey) {
    for (;;) {
        const Cells twins =
            find_twins(worker->space, frame->live[ATTACKER], survey.span & frame->empty);
        if (!some(twins)) return survey;
        frame->paired |= twins;
        survey = survey_lines(worker, frame, ATTACKER, twins, MAX_CELLS, false);
    }
}

/* Under plain rules, a cell on no line that matters is as good as off the board, whatever is on it.
 * The key holds, for X and then O, the cells of its lines and the empty cells of anyone's: from
 * these the lines that matter can be told again. Other rules keep the whole position. */
ALWAYS_INLINE void make_key(const Worker *worker, Frame *frame, const Survey *surveys) {
    const Space *space = worker->space;
    const bool plain = is_plain(worker->layout), relaxed = worker->question.relaxed;
    for (int role = ATTACKER; role <= DEFENDER; role++)
        frame->key[space->attacker ^ role] =
            plain ? surveys[role].span | frame->candidates : frame->marks[role];
    uint64_t hash = 0;
    for (int i = 0; i < WORDS; i++)
        for (int side = 0; side < 2; side++)
            hash = (__builtin_bswap64(hash) ^ WORD_OF(frame->key[side], i)) * HASH_FACTOR;
    /* These three bits are compared exactly, so they are part of the key. */
    const uint64_t kind = (space->attacker ^ frame->mover) | (relaxed ? 2 + 2 * frame->mover : 0);
    hash = (hash ^ hash >> 29 ^ kind) * HASH_FACTOR;
    frame->node.hash = (hash >> (WIDE_PAYLOAD_BITS + 3) << 3 | kind) << WIDE_PAYLOAD_BITS;
}

/* Erdős and Selfridge: a defender who always takes the cell of most potential keeps the total from
 * rising over its move and the next, and a complete line would make it 1. The attacker's move can
 * at most double it. Under misère (Lu), the defender takes the cell of least potential, and only
 * its own last move can double the total. */
ALWAYS_INLINE bool potential_holds(const Lines *layout, const Frame *frame, uint64_t potential) {
    const bool may_double = layout->misere || frame->mover == ATTACKER;
    return !layout->gravity && potential << may_double < 1ULL << POTENTIAL_BITS;
}

SEARCH_STEP bool board_judge(Worker *worker, Frame *frame, int *score) {
    const Lines *layout = worker->layout;
    const bool relaxed = worker->question.relaxed;
    const Role mover = frame->mover, waiter = !mover, goal = goal_of(layout);
    const int target = frame->node.target, margin = mover == ATTACKER ? target : 1 - target;
    frame->plies = worker->game->rules->cells + 1 - margin - frame->node.ply;
    *score = frame->failure = target - (mover == ATTACKER);
    frame->node.sure = true;
    frame->zone = frame->paired = NO_CELLS;

    Survey surveys[2];
    for (Role role = ATTACKER; role <= DEFENDER; role++) {
        const int moves = relaxed ? MAX_CELLS : (frame->plies + (role == mover)) / 2;
        surveys[role] = layout->exact
                            ? survey_lines(worker, frame, role, frame->marks[!role], moves, true)
                            : survey_lines(worker, frame, role, frame->marks[!role], moves, false);
        if (role == goal && frame->live[goal] == 0) return true;
    }

    /* Moves that end the game, and moves that must be played for it to go on. */
    const Cells completing = surveys[mover].threats & frame->playable;
    Cells moves = frame->playable & ~completing;
    if (layout->misere ? !some(moves) : some(completing)) {
        if (mover == goal) *score = win_score(worker, frame, 1);
        return true;
    }
    const Cells urgent = when(!layout->misere, surveys[waiter].threats & frame->playable);
    if (size_of(urgent) > 1) {
        if (waiter == goal) *score = win_score(worker, frame, 2);
        return true;
    }
    if (relaxed && !some(urgent)) surveys[goal] = set_twins_aside(worker, frame, surveys[goal]);
    if (potential_holds(layout, frame, surveys[goal].potential)) {
        frame->zone = surveys[goal].span & frame->empty;
        return true;
    }

    /* A move on no line that matters is a pass, and all passes are alike. Under plain rules a pass
     * is never better than another move, and under plain misère never worse. */
    const Cells passes = when(!layout->gravity, moves & ~(surveys[0].span | surveys[1].span));
    if (some(urgent)) {
        moves = urgent;
    } else if (some(passes)) {
        const Cells pass = only(lowest(passes));
        moves = layout->exact ? (moves & ~passes) | pass : layout->misere ? pass : moves & ~passes;
    }
    frame->node.table = size_of(moves) > 1 ? &worker->table : NULL;
    frame->candidates = moves | completing;
    if (frame->node.table) make_key(worker, frame, surveys);
    frame->candidates = moves;
    return false;
}

#endif
