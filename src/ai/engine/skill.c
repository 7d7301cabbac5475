#include "ai/engine/skill.h"

/* At skill 0, the chance of overlooking a row or column; a diagonal is easier to miss. */
static const double OVERLOOK = 0.12, DIAGONAL = 2.5;

/* The eye is drawn to the last move. */
static const double NEAR_LAST_MOVE = 0.5;

/* Chains of fours are read out from this skill up. */
static const double READS_SEQUENCES = 0.7;

enum { DEEPEST = 8, MOST_BLUR = 60 };

static double chance(Random *random) {
    return (double)(random_next(random) >> 11) * 0x1p-53;
}

static bool track_holds(const Tracks *tracks, const Track *track, int cell) {
    for (int i = 0; i < track->length; i++)
        if (tracks->cells[track->first + i] == cell) return true;
    return false;
}

static void overlook_tracks(Board *board, int last_move, double carelessness, Random *random) {
    const Tracks *tracks = &board->tracks;
    for (const Track *track = tracks->list; track < tracks->list + tracks->count; track++) {
        double odds = carelessness * OVERLOOK * (track->slant > 1 ? DIAGONAL : 1),
               draw = chance(random);
        if (draw < odds && (draw < odds * NEAR_LAST_MOVE || !track_holds(tracks, track, last_move)))
            board_overlook(board, track, opponent(board->mover));
    }
}

int skill_handicap(Search *search, const Game *game, double skill, Random *random) {
    Board *board = &search->board;
    double lapse = 1 - skill;
    int moves = game_history_length(game);
    overlook_tracks(board, moves ? game_history(game)[moves - 1] : NO_CELL, lapse * lapse, random);
    search->sees_sequences = skill >= READS_SEQUENCES;
    if (chance(random) >= lapse * lapse * lapse)
        return 1 + (int)(skill * skill * DEEPEST + chance(random));

    /* At a glance, moves that are nearly as good look the same. */
    for (int cell = 0; cell < board->cells; cell++)
        search->history[board->mover][cell] +=
            (int32_t)(chance(random) * lapse * MOST_BLUR * HISTORY_SCALE);
    return 0;
}
