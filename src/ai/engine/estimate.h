/* The score of a position without looking ahead. */
#ifndef TICTACTOE_ENGINE_ESTIMATE_H
#define TICTACTOE_ENGINE_ESTIMATE_H

#include "ai/engine/search.h"

/* What a side's cells are worth beyond the sum of their patterns. */
ALWAYS_INLINE int64_t joint_worth(const Board *board, Side side, int32_t squares, Role role) {
    const int32_t(*weights)[ROLES] = board->weights.of;
    int64_t sum = (int64_t)squares * weights[FEATURE_CROSSING][role] / CROSSING_SCALE;
    for (int threat = DOUBLE_THREE; threat <= COMPLETION; threat++)
        sum += (int64_t)board->sides[side].threat_count[threat] * weights[THREAT(threat)][role];
    const Word *completions = board->sides[side].with_threat[COMPLETION].words;
    for (int i = 0; board->gravity && i < board->words; i++)
        sum += (int64_t)word_count(completions[i] & board->timely[side].words[i]) *
               weights[FEATURE_TIMELY][role];
    return sum;
}

static inline int estimate(const Board *board) {
    int32_t x_squares = 0, o_squares = 0;
    for (int cell = 0, lanes = board->lanes & -CELL_LANES; cell < lanes; cell++) {
        x_squares += cross_of(board, SIDE_X, cell) * cross_of(board, SIDE_X, cell);
        o_squares += cross_of(board, SIDE_O, cell) * cross_of(board, SIDE_O, cell);
    }
    Side side = board->mover;
    /* Rounding the high half makes good what a negative low half borrowed from it. */
    int64_t score = (int32_t)(side == SIDE_X ? board->score : (board->score + (1U << 31)) >> 32);
    score +=
        joint_worth(board, side, side == SIDE_X ? x_squares : o_squares, own_role(board->misere));
    score -= joint_worth(board, opponent(side), side == SIDE_X ? o_squares : x_squares, ROLE_OTHER);
    score =
        (board->misere ? -score : score + board->weights.of[FEATURE_TURN][ROLE_OWN]) / SCORE_SCALE;
    return score >= DECIDED ? DECIDED - 1 : score <= -DECIDED ? 1 - DECIDED : (int)score;
}

#endif
