#include "ai/engine/tracks.h"

#include <string.h>

#include "core/grid.h"

/* On a line's own track, one opposing mark outweighs any number of one's own. */
enum { LINE_BLOCKED = 2 * MAX_CELLS };

static int lesser(int a, int b) {
    return a < b ? a : b;
}

static uint32_t power_of_base(int exponent) {
    uint32_t power = 1;
    while (exponent-- > 0) power *= WINDOW_BASE;
    return power;
}

/* The place value, in a slot's window, of the cell `offset` further along the track. */
static uint32_t digit_at(const Tracks *tracks, int offset) {
    return offset == 0 ? 0 : power_of_base(tracks->reach + offset - (offset > 0));
}

/* Before the arrays exist, this only counts. */
static void add_track(Tracks *tracks, const uint16_t *cells, int length, int slant) {
    if (tracks->list) {
        tracks->list[tracks->count] = (Track){tracks->slot_count, length, slant};
        memcpy(&tracks->cells[tracks->slot_count], cells, length * sizeof *cells);
    }
    tracks->count++;
    tracks->slot_count += length;
}

static void add_grid_tracks(Tracks *tracks, const Shape *shape, Point step) {
    uint16_t cells[MAX_CELLS];
    for (int start = 0; start < grid_cells(shape); start++) {
        Point from = grid_point(shape, start);
        if (grid_cell(shape, grid_walk(from, step, -1)) != NO_CELL) continue;
        int length = 0;
        for (int cell = start; cell != NO_CELL;
             cell = grid_cell(shape, grid_walk(from, step, length)))
            cells[length++] = (uint16_t)cell;
        if (length >= shape->k)
            add_track(tracks, cells, length, (step.x != 0) + (step.y != 0) + (step.z != 0));
    }
}

static void list_tracks(Tracks *tracks) {
    const Rules *rules = tracks->rules;
    tracks->count = tracks->slot_count = 0;
    if (tracks->windowed) {
        Point directions[MAX_DIRECTIONS];
        int count = grid_directions(&rules->shape, directions);
        for (int i = 0; i < count; i++) add_grid_tracks(tracks, &rules->shape, directions[i]);
    } else {
        FOR_EACH_LINE (line, rules) add_track(tracks, line->cells, line->length, 1);
    }
}

/* A line's track has two runs of steps: for a mark on the line, then for one on its fence. */
static int step_count(const Tracks *tracks) {
    return tracks->windowed ? 2 * tracks->reach + 1 : 2 * tracks->rules->longest_line;
}

void tracks_plan(Tracks *tracks, const Rules *rules, Carver *carver) {
    int reach = rules->shape.k - !rules->shape.exact;
    *tracks = (Tracks){rules, .windowed = rules_are_grid(rules) && reach <= MAX_REACH, reach};
    list_tracks(tracks);
    tracks->span_count = tracks->slot_count + (tracks->windowed ? 0 : 2 * tracks->count);
    int span_length = tracks->windowed ? 2 * reach + 1 : rules->longest_line;
    tracks->slots_a_mark = (1 + tracks->slot_count / rules->cells) * span_length;
    tracks->last_code = tracks->windowed ? power_of_base(2 * reach) : (uint32_t)rules->longest_line;

    tracks->list = carve(carver, tracks->count, sizeof(Track));
    tracks->cells = carve(carver, tracks->slot_count, sizeof(uint16_t));
    tracks->start = carve(carver, tracks->slot_count, sizeof(uint32_t));
    tracks->spans = carve(carver, tracks->span_count, sizeof(Span));
    tracks->first_span = carve(carver, rules->cells + 1, sizeof(uint32_t));
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        tracks->steps[side] = carve(carver, step_count(tracks) + WINDOW_LANES, sizeof(uint64_t));
    tracks->neighbours = carve(carver, rules->cells, rules->words * sizeof(Word));
    tracks->patterns = carve(carver, tracks->last_code + 1, 1);
}

static void set_step(Tracks *tracks, int index, int64_t own, uint32_t other) {
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        tracks->steps[side][index] = own * code_for(side, 1) + code_for(opponent(side), other);
}

static void fill_window_tables(Tracks *tracks) {
    int reach = tracks->reach;
    uint32_t near_start[MAX_REACH + 1] = {0}, near_end[MAX_REACH + 1] = {0};
    for (int i = 0; i <= 2 * reach; i++) {
        uint32_t digit = digit_at(tracks, reach - i);
        set_step(tracks, i, (int64_t)digit * WINDOW_OWN, digit * WINDOW_BLOCKED);
    }
    /* Cells past the edge block both sides. */
    for (int room = reach - 1; room >= 0; room--) {
        near_start[room] = near_start[room + 1] + digit_at(tracks, -room - 1) * WINDOW_BLOCKED;
        near_end[room] = near_end[room + 1] + digit_at(tracks, room + 1) * WINDOW_BLOCKED;
    }
    for (const Track *track = tracks->list; track < tracks->list + tracks->count; track++)
        for (int i = 0; i < track->length; i++)
            tracks->start[track->first + i] =
                near_start[lesser(i, reach)] + near_end[lesser(track->length - 1 - i, reach)];
    memset(tracks->patterns, UNKNOWN_PATTERN, tracks->last_code);
}

static void fill_line_tables(Tracks *tracks) {
    int longest = tracks->rules->longest_line;
    for (int i = 0; i < longest; i++) {
        set_step(tracks, i, -1, LINE_BLOCKED);
        set_step(tracks, longest + i, LINE_BLOCKED, 0);
        tracks->patterns[i] = pattern_of_line(i);
    }
    for (const Track *track = tracks->list; track < tracks->list + tracks->count; track++)
        for (int i = 0; i < track->length; i++) tracks->start[track->first + i] = track->length - 1;
}

static Span span_of(const Tracks *tracks, const Track *track, int at) {
    if (!tracks->windowed) return (Span){track->first, track->first + at, track->length, 0};
    int before = lesser(at, tracks->reach), after = lesser(track->length - 1 - at, tracks->reach);
    uint32_t own = track->first + at;
    return (Span){own - before, own, before + 1 + after, tracks->reach - before};
}

static void count_span(Tracks *tracks, int cell, Span span) {
    (void)span;
    tracks->first_span[cell]++;
}

/* Each entry of first_span ends its cell's range; filling backwards walks it to the start. */
static void place_span(Tracks *tracks, int cell, Span span) {
    tracks->spans[--tracks->first_span[cell]] = span;
}

static void find_neighbours(Tracks *tracks, int cell) {
    const Rules *rules = tracks->rules;
    Word *neighbours =
        memset(&tracks->neighbours[(size_t)cell * rules->words], 0, rules->words * sizeof(Word));
    if (tracks->windowed) {
        FOR_EACH_SPAN (span, tracks, cell)
            for (int i = 0; i < span->length; i++)
                set_add(neighbours, tracks->cells[span->first + i]);
    } else {
        FOR_EACH_CROSSING (crossing, rules, cell)
            for (int i = 0; i < rules->words; i++)
                neighbours[i] |= rules->lines[crossing->line].set[i];
    }
}

static void visit_spans(Tracks *tracks, void (*visit)(Tracks *, int, Span)) {
    for (int number = 0; number < tracks->count; number++) {
        const Track *track = &tracks->list[number];
        for (int i = 0; i < track->length; i++)
            visit(tracks, tracks->cells[track->first + i], span_of(tracks, track, i));
        for (int end = 0; end < 2 && !tracks->windowed; end++) {
            /* A fence has no slot on the track; a spare one past the last stands in. */
            Span span = {track->first, tracks->slot_count, track->length,
                         tracks->rules->longest_line};
            int fence = tracks->rules->lines[number].fences[end];
            if (fence != NO_CELL) visit(tracks, fence, span);
        }
    }
}

void tracks_build(Tracks *tracks) {
    const Rules *rules = tracks->rules;
    list_tracks(tracks);
    (tracks->windowed ? fill_window_tables : fill_line_tables)(tracks);
    tracks->patterns[tracks->last_code] = DEAD;

    memset(tracks->first_span, 0, (rules->cells + 1) * sizeof(uint32_t));
    visit_spans(tracks, count_span);
    for (int cell = 0; cell < rules->cells; cell++)
        tracks->first_span[cell + 1] += tracks->first_span[cell];
    visit_spans(tracks, place_span);
    for (int cell = 0; cell < rules->cells; cell++) find_neighbours(tracks, cell);
}

Pattern tracks_learn(const Tracks *tracks, uint32_t code) {
    const Shape *shape = &tracks->rules->shape;
    if (code >= tracks->last_code) return DEAD;
    if (tracks->patterns[code] == UNKNOWN_PATTERN)
        tracks->patterns[code] = pattern_of_window(code, tracks->reach, shape->k, shape->exact);
    return tracks->patterns[code];
}
