#include "core/rules.h"

#include <string.h>

#include "core/grid.h"
#include "core/shortcuts.h"

/* Where each array lies in the block, in bytes from its start. */
typedef struct {
    size_t lines, line_cells, sets, crossings, first_crossing, symmetries, steps, slots, size;
} Layout;

enum { CACHE_LINE = 64 };

static size_t place(Layout *layout, int count, size_t each) {
    size_t offset = layout->size;
    layout->size += (count * each + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    return offset;
}

/* Fills in the line counts, and returns the number of cells on all lines together. */
static int measure_lines(Rules *rules, const LineList *custom) {
    if (!custom) {
        Point directions[MAX_DIRECTIONS];
        for (int i = grid_directions(&rules->shape, directions); i-- > 0;)
            rules->line_count += grid_lines_along(&rules->shape, directions[i]);
        rules->shortest_line = rules->longest_line = rules->shape.k;
        return rules->line_count * rules->shape.k;
    }
    int total = 0;
    rules->line_count = custom->count;
    rules->shortest_line = MAX_CELLS;
    for (int i = 0; i < custom->count; i++) {
        int length = custom->lengths[i];
        if (length < rules->shortest_line) rules->shortest_line = length;
        if (length > rules->longest_line) rules->longest_line = length;
        total += length;
    }
    return total;
}

/* Fills in every number of `rules`, and lays out its arrays. */
static Layout plan(Rules *rules, const Shape *shape, const LineList *custom) {
    int cells = grid_cells(shape);
    *rules = (Rules){.shape = *shape, .cells = cells, .words = (cells + 63) / 64};
    int line_cells = measure_lines(rules, custom);
    rules->symmetry_count = grid_symmetries(shape, NULL);
    shortcuts_choose(rules);

    Layout layout = {0};
    layout.lines = place(&layout, rules->line_count, sizeof(Line));
    layout.line_cells = place(&layout, line_cells, sizeof(uint16_t));
    layout.sets = place(&layout, rules->line_count * rules->words, sizeof(Word));
    layout.crossings = place(&layout, line_cells, sizeof(Crossing));
    layout.first_crossing = place(&layout, cells + 1, sizeof(uint32_t));
    layout.symmetries = place(&layout, rules->symmetry_count * cells, sizeof(uint16_t));
    layout.steps = place(&layout, cells * rules->tally.chunks * TALLY_CHUNK, sizeof(Word));
    layout.slots = place(&layout, cells * rules->rays.groups, sizeof(RaySlots));
    return layout;
}

static void list_grid_lines(const Rules *rules, Line *line, uint16_t *cells) {
    const Shape *shape = &rules->shape;
    Point directions[MAX_DIRECTIONS];
    int count = grid_directions(shape, directions);
    for (int i = 0; i < count; i++) {
        Point step = directions[i];
        int stride = step.x + shape->width * (step.y + shape->height * step.z);
        for (int start = 0; start < rules->cells; start++) {
            Point from = grid_point(shape, start);
            if (grid_cell(shape, grid_walk(from, step, shape->k - 1)) == NO_CELL) continue;
            *line = (Line){.cells = cells, .length = shape->k, .fences = {NO_CELL, NO_CELL}};
            for (int j = 0; j < shape->k; j++) *cells++ = (uint16_t)(start + j * stride);
            if (shape->exact) {
                line->fences[0] = (int16_t)grid_cell(shape, grid_walk(from, step, -1));
                line->fences[1] = (int16_t)grid_cell(shape, grid_walk(from, step, shape->k));
            }
            line++;
        }
    }
}

static void list_custom_lines(const LineList *custom, Line *lines, uint16_t *cells) {
    for (int i = 0, at = 0; i < custom->count; at += custom->lengths[i++]) {
        lines[i] = (Line){&cells[at], .length = custom->lengths[i], .fences = {NO_CELL, NO_CELL}};
        memcpy(&cells[at], &custom->cells[at], custom->lengths[i] * sizeof *cells);
    }
}

static void fill_line_set(Line *line, Word *set) {
    line->set = set;
    line->first_word = MAX_WORDS;
    for (int i = 0; i < line->length; i++) {
        int word = line->cells[i] / 64;
        set_add(set, line->cells[i]);
        if (word < line->first_word) line->first_word = word;
        if (word >= line->end_word) line->end_word = word + 1;
    }
}

/* Probes the word that holds most of the line's other cells. */
static Crossing cross(const Line *line, int number, int cell) {
    int best = line->first_word, most = 0;
    for (int i = line->first_word; i < line->end_word; i++) {
        int others = word_count(line->set[i]) - (i == cell / 64);
        if (others > most) best = i, most = others;
    }
    return (Crossing){line->set[best], best, number};
}

static void index_crossings(const Rules *rules, Crossing *crossings, uint32_t *first) {
    FOR_EACH_LINE (line, rules) {
        for (int i = 0; i < line->length; i++) first[line->cells[i]]++;
    }
    for (int cell = 0; cell < rules->cells; cell++) first[cell + 1] += first[cell];
    /* Each entry now ends its cell's range; filling backwards walks it to the start. */
    for (int number = rules->line_count; number-- > 0;) {
        const Line *line = &rules->lines[number];
        for (int i = 0; i < line->length; i++)
            crossings[--first[line->cells[i]]] = cross(line, number, line->cells[i]);
    }
}

size_t rules_size(const Shape *shape, const LineList *custom) {
    Rules rules;
    Layout layout = plan(&rules, shape, custom);
    return rules.line_count > 0 ? sizeof rules + CACHE_LINE + layout.size : 0;
}

void rules_build(Rules *block, const Shape *shape, const LineList *custom) {
    Rules *rules = block;
    Layout layout = plan(rules, shape, custom);
    char *arrays = (char *)(rules + 1);
    arrays += -(uintptr_t)arrays % CACHE_LINE;
    memset(arrays, 0, layout.size);
#define ARRAY(name) ((void *)(arrays + layout.name))

    rules->cpu = cpu_level();
    for (int cell = 0; cell < rules->cells; cell++) set_add(rules->all.words, cell);

    Line *lines = ARRAY(lines);
    Word *sets = ARRAY(sets);
    if (custom)
        list_custom_lines(custom, lines, ARRAY(line_cells));
    else
        list_grid_lines(rules, lines, ARRAY(line_cells));
    for (int i = 0; i < rules->line_count; i++) fill_line_set(&lines[i], &sets[i * rules->words]);
    rules->lines = lines;

    index_crossings(rules, ARRAY(crossings), ARRAY(first_crossing));
    rules->crossings = ARRAY(crossings);
    rules->first_crossing = ARRAY(first_crossing);

    grid_symmetries(shape, ARRAY(symmetries));
    rules->symmetries = ARRAY(symmetries);

    if (rules->tally.chunks) tally_build(rules, ARRAY(steps));
    if (rules->rays.groups) rays_build(rules, ARRAY(slots));
}
