#include "ai/engine/board.h"

void board_plan(Board *board, const Rules *rules, Carver *carver) {
    const Shape *shape = &rules->shape;
    Tracks *tracks = &board->tracks;
    tracks_plan(tracks, rules, carver);
    board->cells = rules->cells;
    board->words = rules->words;
    board->lanes = (rules->cells + CELL_LANES - 1) / CELL_LANES * CELL_LANES;
    board->width = shape->width;
    board->gravity = shape->gravity;
    board->misere = shape->misere;
    board->forks_win = tracks->windowed && !shape->gravity && !shape->misere;
    board->codes = carve(carver, tracks->slot_count + WINDOW_LANES, sizeof(uint64_t));
    board->patterns = carve(carver, tracks->slot_count, 1);
    board->stirred = carve(carver, tracks->slot_count + 1, sizeof(uint16_t));
    /* A slot changes at most once for each cell of its window, or for each pattern of its line. */
    board->journal[0] = carve(carver, (size_t)tracks->slot_count * PATTERNS + 1, sizeof(Change));
}

/* Whether so many lines meet in a cell that their fours could add up to a five. */
static bool is_crowded(const Tracks *tracks) {
    for (int cell = 0; cell < tracks->rules->cells; cell++)
        if (tracks->first_span[cell + 1] - tracks->first_span[cell] >= FORCE_FIVE / FORCE_FOUR)
            return true;
    return false;
}

/* What a slot is worth to the side whose pattern there is `own`. */
static Worth worth_to_one(const Board *board, Pattern own, Pattern other, bool crowded) {
    static const uint32_t forces[PATTERNS] = {
        [THREE] = FORCE_THREE, [OPEN_THREE] = FORCE_OPEN_THREE, [WIDE_THREE] = FORCE_OPEN_THREE,
        [FOUR] = FORCE_FOUR,   [OPEN_FOUR] = 2 * FORCE_FOUR,    [FIVE] = FORCE_FIVE,
    };
    const int32_t(*weights)[ROLES] = board->weights.of;
    return (Worth){
        .force = crowded && own != FIVE ? 0 : forces[own],
        .score = (int64_t)weights[own][own_role(board->misere)] - weights[other][ROLE_OTHER],
        .appeal = weights[own][ROLE_ATTACK] + weights[other][ROLE_DEFEND],
        .cross = weights[own][ROLE_CROSS],
    };
}

static void find_timely_cells(Board *board) {
    board->timely[SIDE_X] = board->timely[SIDE_O] = (Set){0};
    for (int cell = 0; board->gravity && cell < board->cells; cell++) {
        int marks_before = board->cells - 1 - cell / board->width;
        set_add(board->timely[board->tracks.rules->shape.first ^ marks_before % 2].words, cell);
    }
}

void board_build(Board *board, const SearchWeights *weights) {
    tracks_build(&board->tracks);
    find_timely_cells(board);
    board->weights = *weights;
    bool crowded = is_crowded(&board->tracks);
    uint32_t strong = -(uint32_t)(board->tracks.windowed ? FORCE_OPEN_THREE : FORCE_THREE);
    board->strong = code_for(SIDE_X, strong) + code_for(SIDE_O, strong);
    for (Pattern x = DEAD; x < PATTERNS; x++) {
        for (Pattern o = DEAD; o < PATTERNS; o++) {
            Worth low = worth_to_one(board, x, o, crowded),
                  high = worth_to_one(board, o, x, crowded);
            board->worth[x + (o << PATTERN_BITS)] = (Worth){
                low.force + (high.force << 32),
                low.score + (high.score << 32),
                low.appeal + (high.appeal << 16),
                low.cross + (high.cross << 16),
            };
        }
    }
}

/* Brings a run of slots into line with their codes, for good. */
static void refresh(Board *board, uint32_t first, int length) {
    board_apply(board, board->journal[0], board_survey(board, first, length, board->journal[0]));
}

static void clear_cells(Board *board) {
    memset(board->force, 0, board->lanes * sizeof *board->force);
    memset(board->appeal, 0, board->lanes * sizeof *board->appeal);
    memset(board->cross, 0, board->lanes * sizeof *board->cross);
    memset(board->playable, 0, board->lanes * sizeof *board->playable);
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        memset(&board->sides[side], 0, offsetof(Threats, threat) + board->cells);
    memset(board->patterns, DEAD, board->tracks.slot_count);
    board->score = board->key = 0;
}

void board_set_up(Board *board, const Game *game) {
    const Tracks *tracks = &board->tracks;
    clear_cells(board);
    for (int slot = 0; slot < tracks->slot_count; slot++)
        board->codes[slot] =
            code_for(SIDE_X, tracks->start[slot]) + code_for(SIDE_O, tracks->start[slot]);
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        FOR_EACH_CELL (cell, game_marks(game, side), board->words) {
            FOR_EACH_SPAN (span, tracks, cell) board_step(board, span, side, 1);
            board->key ^= mark_key(cell, side);
        }
    }
    refresh(board, 0, tracks->slot_count);

    game_legal(game, board->legal.words, board->words);
    for (int cell = 0; cell < board->cells; cell++)
        board->playable[cell] = -(int32_t)set_has(board->legal.words, cell);
    board->mover = game->mover;
    board->empty = board->cells - game->ply;
    board->ply = 0;
}

void board_overlook(Board *board, const Track *track, Side side) {
    for (int i = 0; i < track->length; i++)
        board->codes[track->first + i] += code_for(side, CODE_SHUT);
    refresh(board, track->first, track->length);
}
