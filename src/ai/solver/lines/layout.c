#include "ai/solver/lines/layout.h"

#include "ai/carver.h"
#include "core/grid.h"

static int words_for(int cells) {
    int words = 1;
    while (words * 64 < cells) words *= 2;
    return words;
}

/* Where every line spans the board, each coordinate along a line is constant, rising or falling.
 * So a permutation of the coordinate values that commutes with reversal also maps lines to lines.
 * These swap the two outer shells of the board, turn the second one over, or both. */
static int shuffle_count(const Shape *shape) {
    const int k = shape->k;
    const bool spanning =
        shape->width == k && shape->height == k && (shape->layers == 1 || shape->layers == k);
    return spanning && k >= 4 && !shape->gravity ? 4 : 1;
}

static int shuffled(int value, int size, int shuffle) {
    if (2 * value >= size) return size - 1 - shuffled(size - 1 - value, size, shuffle);
    if (shuffle & 1 && value < 2) value = 1 - value;
    return shuffle & 2 && value == 1 ? size - 2 : value;
}

static void list_symmetries(Lines *layout, const Rules *rules) {
    const Shape *shape = &rules->shape;
    const int cells = rules->cells, count = rules->symmetry_count, shuffles = shuffle_count(shape);
    layout->symmetry_count = count * shuffles;
    memcpy(layout->symmetries, rules->symmetries, count * cells * sizeof(uint16_t));
    for (int shuffle = 1; shuffle < shuffles; shuffle++) {
        for (int cell = 0; cell < cells; cell++) {
            const Point at = grid_point(shape, cell);
            const int image = grid_cell(
                shape, (Point){shuffled(at.x, shape->width, shuffle),
                               shuffled(at.y, shape->height, shuffle),
                               shape->layers > 1 ? shuffled(at.z, shape->layers, shuffle) : 0});
            for (int i = 0; i < count; i++)
                layout->symmetries[(shuffle * count + i) * cells + cell] =
                    rules->symmetries[i * cells + image];
        }
    }
}

static size_t carve_layout(Lines *layout, char *block, const Rules *rules) {
    Carver carver = {block};
    carve(&carver, 1, sizeof *layout);
    layout->numbers = carve(&carver, rules->cells, sizeof(int16_t));
    layout->symmetries = carve(&carver, rules->symmetry_count * shuffle_count(&rules->shape),
                               rules->cells * sizeof(uint16_t));
    layout->cell_above = carve(&carver, rules->cells, sizeof(int16_t));
    for (SideLines *side = layout->sides; side < layout->sides + 2; side++) {
        side->sets = carve(&carver, rules->line_count, words_for(rules->cells) * sizeof(Word));
        side->fences = carve(&carver, rules->line_count, sizeof *side->fences);
        side->first_through = carve(&carver, rules->cells + 1, sizeof(uint32_t));
        side->through = carve(&carver, rules->first_crossing[rules->cells], sizeof(uint16_t));
    }
    return carver.used;
}

static size_t carve_space(Space *space, char *block, const Rules *rules) {
    const size_t cells = rules->cells, words = words_for(rules->cells);
    Carver carver = {block};
    carve(&carver, 1, sizeof *space);
    for (int role = 0; role < 2; role++) {
        space->live[role] = carve(&carver, rules->line_count, sizeof(uint16_t));
        space->needs[role] = carve(&carver, rules->line_count + 1, words * sizeof(Word));
    }
    space->companions = carve(&carver, cells, words * sizeof(Word));
    space->weights = carve(&carver, cells, sizeof(uint32_t));
    space->strengths = carve(&carver, cells, sizeof(uint32_t));
    space->betters = carve(&carver, cells, sizeof(uint32_t));
    space->crossed = carve(&carver, cells, sizeof(uint64_t));
    space->openings =
        carve(&carver, CHASE_WIDTH * (cells / 2 < CHASE_DEPTH ? cells / 2 + 2 : CHASE_DEPTH + 1),
              words * sizeof(Word));
    space->moves = carve(&carver, cells * (cells + 1) / 2, sizeof(uint32_t));
    space->frames = carve(&carver, cells + 2, LINES_FRAME_BYTES(words));
    return carver.used;
}

static size_t layout_size(const Rules *rules) {
    Lines layout;
    return carve_layout(&layout, NULL, rules);
}

static size_t space_size(const Rules *rules) {
    Space space;
    return carve_space(&space, NULL, rules);
}

void lines_ready_space(Worker *worker) {
    const Lines *layout = worker->layout;
    Space *space = worker->space;
    carve_space(space, worker->space, worker->game->rules);
    space->attacker = worker->game->mover ^ (worker->question.target <= 0);
    for (int role = 0; role < 2; role++) {
        space->lines[role] = &layout->sides[space->attacker ^ role];
        for (int i = 0; i < space->lines[role]->count; i++) space->live[role][i] = (uint16_t)i;
    }
    space->chases = 0;
    memset(space->dead_ends, 0, sizeof space->dead_ends);
}

static bool covers(const void *block, const Game *game) {
    const Lines *layout = block;
    return layout->words == words_for(game->rules->cells - game->ply) &&
           set_is_subset(layout->start[SIDE_X].words, game_marks(game, SIDE_X), game->words) &&
           set_is_subset(layout->start[SIDE_O].words, game_marks(game, SIDE_O), game->words);
}

static int number_of(const Lines *layout, int cell) {
    return cell < 0 ? NO_CELL : layout->numbers[cell];
}

static bool are_sparse(const Lines *layout, const SideLines *lines) {
    for (int cell = 0; cell < layout->cells; cell++) {
        Set met = {0};
        for (uint32_t at = lines->first_through[cell]; at < lines->first_through[cell + 1]; at++) {
            const Word *line = lines->sets + lines->through[at] * layout->words;
            for (int i = 0; i < layout->words; i++) {
                if (met.words[i] & line[i]) return false;
                met.words[i] |= line[i];
            }
            set_remove(met.words, cell);
        }
    }
    return true;
}

static void list_lines(Lines *layout, const Rules *rules, Side side) {
    SideLines *lines = &layout->sides[side];
    const Word *own = layout->start[side].words, *other = layout->start[opponent(side)].words;
    uint32_t *ends = memset(lines->first_through, 0, (layout->cells + 1) * sizeof *ends);
    lines->count = 0;
    FOR_EACH_LINE (line, rules) {
        if (line_count(line, other, rules->words) > 0 || line_is_overrun(line, own)) continue;
        Word *set = lines->sets + lines->count * layout->words;
        for (int i = 0; i < layout->words; i++) set[i] = 0;
        for (int i = 0; i < line->length; i++) {
            int cell = number_of(layout, line->cells[i]);
            if (cell == NO_CELL) continue;
            set_add(set, cell);
            ends[cell]++;
        }
        for (int i = 0; i < 2; i++)
            lines->fences[lines->count][i] = (int16_t)number_of(layout, line->fences[i]);
        lines->count++;
    }
    /* Each cell's list is filled from its end, which leaves `ends` holding the starts. */
    for (int cell = 0; cell < layout->cells; cell++) ends[cell + 1] += ends[cell];
    for (int line = 0; line < lines->count; line++) {
        FOR_EACH_CELL (cell, lines->sets + line * layout->words, layout->words) {
            lines->through[--ends[cell]] = (uint16_t)line;
        }
    }
    lines->sparse = are_sparse(layout, lines);
}

static Search *pick_search(CpuLevel cpu, int words) {
    switch (words) {
    case 1: return PICK_KERNEL(cpu, search_lines_1);
    case 2: return PICK_KERNEL(cpu, search_lines_2);
    case 4: return PICK_KERNEL(cpu, search_lines_4);
    case 8: return PICK_KERNEL(cpu, search_lines_8);
    default: return PICK_KERNEL(cpu, search_lines_16);
    }
}

static Plan lay_out(void *block, const Game *game) {
    const Rules *rules = game->rules;
    const int words = words_for(rules->cells - game->ply);
    const bool renumbered = words < words_for(rules->cells);
    Lines *layout = block;
    *layout = (Lines){
        .words = words,
        .gravity = rules->shape.gravity,
        .misere = rules->shape.misere,
        .exact = rules->shape.exact,
    };
    carve_layout(layout, block, rules);
    for (int side = SIDE_X; renumbered && side <= SIDE_O; side++)
        memcpy(layout->start[side].words, game_marks(game, side), game->words * sizeof(Word));
    for (int cell = 0; cell < rules->cells; cell++) {
        layout->numbers[cell] = NO_CELL;
        if (renumbered && game_is_taken(game, cell)) continue;
        layout->cell_above[layout->cells] = (int16_t)number_of(layout, cell - rules->shape.width);
        layout->numbers[cell] = (int16_t)layout->cells++;
    }
    if (!renumbered) list_symmetries(layout, rules);
    list_lines(layout, rules, SIDE_X);
    if (renumbered)
        list_lines(layout, rules, SIDE_O);
    else
        layout->sides[SIDE_O] = layout->sides[SIDE_X];
    return (Plan){pick_search(rules->cpu, words), 1 + 3 * words, .tactical = true};
}

static void set_root(void *block, const Game *game) {
    Lines *layout = block;
    layout->marks[SIDE_X] = layout->marks[SIDE_O] = layout->empty = layout->playable = (Set){0};
    for (int cell = 0; cell < game->rules->cells; cell++) {
        const int number = layout->numbers[cell];
        if (number == NO_CELL) continue;
        const bool taken = game_is_taken(game, cell);
        Set *set = taken ? &layout->marks[set_has(game_marks(game, SIDE_O), cell)] : &layout->empty;
        set_add(set->words, number);
        if (!taken && game_supports(game, cell)) set_add(layout->playable.words, number);
    }
}

const Board LINES = {layout_size, space_size, covers, lay_out, set_root};
