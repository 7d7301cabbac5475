#include "core/position.h"

static const Line *complete_line(const Rules *rules, const Word *marks) {
    FOR_EACH_LINE (line, rules) {
        if (line_is_complete(line, marks)) return line;
    }
    return NULL;
}

/* Whether some mark of the line can have been the last move, with no line complete before it. */
static bool ended_at_once(const Game *game, const Line *line, Set marks) {
    const Rules *rules = game->rules;
    for (int i = 0; i < line->length; i++) {
        int cell = line->cells[i], above = cell - rules->shape.width;
        if (rules->shape.gravity && above >= 0 && game_is_taken(game, above)) continue;
        set_remove(marks.words, cell);
        if (!complete_line(rules, marks.words)) return true;
        set_add(marks.words, cell);
    }
    return false;
}

PositionFault position_set_up(Game *game, const Set marks[2], int *cell) {
    const Rules *rules = game->rules;
    Side first = rules->shape.first;
    int leading = set_count(marks[first].words, rules->words);
    int trailing = set_count(marks[opponent(first)].words, rules->words);
    if (leading != trailing && leading != trailing + 1) return POSITION_WRONG_COUNTS;

    for (Side side = SIDE_X; side <= SIDE_O; side++)
        memcpy(game_marks(game, side), marks[side].words, rules->words * sizeof(Word));
    game->ply = game->placed = (int16_t)(leading + trailing);
    game->mover = leading == trailing ? first : opponent(first);
    for (*cell = 0; *cell < rules->cells; ++*cell)
        if (game_is_taken(game, *cell) && !game_supports(game, *cell)) return POSITION_FLOATING;

    Side last = opponent(game->mover);
    const Line *line = complete_line(rules, marks[last].words);
    if (complete_line(rules, marks[game->mover].words) ||
        (line && !ended_at_once(game, line, marks[last])))
        return POSITION_PLAYED_ON;
    if (line)
        game->result = line_result(rules, last);
    else if (game->ply == rules->cells)
        game->result = DRAWN;
    return POSITION_OK;
}

static void write_image(const Game *game, const uint16_t *map, char *letters) {
    memset(letters, '.', game->rules->cells);
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        FOR_EACH_CELL (cell, game_marks(game, side), game->words) letters[map[cell]] = "XO"[side];
}

void position_letters(const Game *game, char *letters) {
    write_image(game, game->rules->symmetries, letters);
}

const uint16_t *position_canonical(const Game *game, char *letters) {
    const Rules *rules = game->rules;
    const uint16_t *best = rules->symmetries;
    position_letters(game, letters);
    for (int i = 1; i < rules->symmetry_count; i++) {
        const uint16_t *map = &rules->symmetries[i * rules->cells];
        char image[MAX_CELLS];
        write_image(game, map, image);
        if (memcmp(image, letters, rules->cells) < 0) {
            memcpy(letters, image, rules->cells);
            best = map;
        }
    }
    return best;
}
