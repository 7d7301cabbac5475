/* How the search spends its depth. The numbers come from self-play on gomoku. */
#ifndef TICTACTOE_ENGINE_PRUNING_H
#define TICTACTOE_ENGINE_PRUNING_H

/* Depths count fractions of a ply. */
enum { PLY = 8 };

/* Forced play is cheap to search, and decides games, so it goes deeper. */
enum {
    BLOCK_GAIN = 2,   /* for the only answer to a four */
    DEFENCE_COST = 1, /* for an answer to an open three, in place of a ply */
};

/* How much less depth a late move gets, unless it turns out well. */
enum {
    LATENESS = 52, /* in 16ths, times the logarithms of the plies left and of the moves tried */
    PRINCIPAL_RELIEF = 6,
    THREE_RELIEF = 3,
    CUT_PENALTY = 5,
    DELAY_PENALTY = 9, /* for a four that only puts off a defence */
};

/* A position is left unsearched if its estimate is this far outside the window. */
static inline int safe_lead(int depth) {
    return 6 + 6 * depth;
}

static inline int hopeless_deficit(int depth) {
    return 58 + 17 * depth * depth / 16;
}

/* Near the horizon, a position this far behind gets one move to catch up. */
enum { LAST_CHANCE_DEPTH = 2 * PLY };

static inline int last_chance_deficit(int depth) {
    return 42 + 6 * depth;
}

/* How many moves are worth trying otherwise. */
static inline int move_limit(int depth, int improving) {
    int plies = (depth + PLY - 1) / PLY;
    return (3 + plies + plies * plies / 4) * (4 + improving) / 4;
}

/* What a refutation adds to its move's history for each unit of depth. A failure takes a quarter.
 */
enum { HISTORY_BONUS = 7, MAX_HISTORY = 2048 };

#endif
