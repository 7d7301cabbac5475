#include "core/shortcuts.h"

#include "core/grid.h"

/* Wide enough that counting the longest line can carry into the top bit. */
static int counter_bits(const Rules *rules) {
    int bits = 1;
    while (1 << (bits - 1) < rules->longest_line) bits++;
    return bits;
}

static int tally_chunks(const Rules *rules) {
    if (rules->shape.exact) return 0; /* a counter cannot see past its line's ends */
    int lines_a_chunk = TALLY_CHUNK * (64 / counter_bits(rules));
    for (int chunks = 1; chunks <= MAX_TALLY_CHUNKS; chunks *= 2)
        if (rules->line_count <= chunks * lines_a_chunk) return chunks;
    return 0;
}

static int ray_groups(const Rules *rules) {
    const Shape *shape = &rules->shape;
    if (!rules_are_grid(rules) || shape->width > MAX_RAY_LENGTH || shape->height > MAX_RAY_LENGTH ||
        shape->layers > MAX_RAY_LENGTH)
        return 0;
    Point directions[MAX_DIRECTIONS];
    int count = grid_directions(shape, directions), rays = 1;
    Shape one_longer = *shape;
    one_longer.k++;
    /* A ray holds one line more than it would if lines were a cell longer. */
    for (int i = 0; i < count; i++)
        rays +=
            grid_lines_along(shape, directions[i]) - grid_lines_along(&one_longer, directions[i]);
    return rays <= MAX_RAYS ? (count + RAY_GROUP - 1) / RAY_GROUP : 0;
}

void shortcuts_choose(Rules *rules) {
    rules->tally.chunks = tally_chunks(rules);
    rules->rays.groups = rules->tally.chunks ? 0 : ray_groups(rules);
}

void tally_build(Rules *rules, Word *steps) {
    Tally *tally = &rules->tally;
    int bits = counter_bits(rules), lines_a_word = 64 / bits, words = tally->chunks * TALLY_CHUNK;
    Word top = 1ULL << (bits - 1);
    for (int i = 0; i < rules->line_count; i++) {
        const Line *line = &rules->lines[i];
        int word = i / lines_a_word, shift = i % lines_a_word * bits;
        tally->start[word] |= (top - line->length) << shift;
        tally->complete[word] |= top << shift;
        for (int j = 0; j < line->length; j++)
            steps[line->cells[j] * words + word] |= 1ULL << shift;
    }
    tally->steps = steps;
}

void rays_build(Rules *rules, RaySlots *slots) {
    const Shape *shape = &rules->shape;
    Rays *rays = &rules->rays;
    Point directions[MAX_DIRECTIONS];
    int count = grid_directions(shape, directions);
    rays->count = 1;
    for (int start = 0; start < rules->cells; start++) {
        Point from = grid_point(shape, start);
        for (int i = 0; i < count; i++) {
            if (grid_cell(shape, grid_walk(from, directions[i], -1)) != NO_CELL ||
                grid_cell(shape, grid_walk(from, directions[i], shape->k - 1)) == NO_CELL)
                continue;
            for (int place = 0, cell = start; cell != NO_CELL;) {
                RaySlots *slot = &slots[cell * rays->groups + i / RAY_GROUP];
                slot->rays[i % RAY_GROUP] = (uint16_t)rays->count;
                slot->bits[i % RAY_GROUP] = 1U << place;
                cell = grid_cell(shape, grid_walk(from, directions[i], ++place));
            }
            rays->count++;
        }
    }
    rays->slots = slots;
}
