#include "ai/scoring.h"

/* How often each classic term applies at a cell: open, win and block in 16 bits each of the first
 * lane, own and other in 32 bits each of the second. Weighting whole counts once keeps ties exact,
 * where a running sum of fractions would depend on the order of the lines. */
typedef uint64_t Terms __attribute__((vector_size(16)));

static inline Terms classic_terms(uint64_t own, uint64_t other, uint64_t length) {
    uint64_t open = own + other == 0, win = own + 1 == length, block = other + 1 == length;
    return (Terms){open | win << 16 | block << 32, (own & (win - 1)) | (other & (block - 1)) << 32};
}

static inline double weigh(Terms terms, const Weights *weights) {
    return weights->open * (uint16_t)terms[0] + weights->win * (uint16_t)(terms[0] >> 16) +
           weights->block * (int)(terms[0] >> 32) + weights->own * (int)terms[1] +
           weights->other * (int)(terms[1] >> 32);
}

ALWAYS_INLINE void classic(const Game *game, const Weights *weights, double *scores, int words) {
    const Word *own = game_marks(game, game->mover), *other = game_marks(game, game->mover ^ 1);
    Set legal;
    Terms sums[MAX_CELLS];
    game_legal(game, legal.words, words);
    memset(sums, 0, game->rules->cells * sizeof *sums);
    FOR_EACH_LINE (line, game->rules) {
        Terms terms = classic_terms(line_count(line, own, words), line_count(line, other, words),
                                    line->length);
        for (int i = 0; i < line->length; i++) sums[line->cells[i]] += terms;
    }
    FOR_EACH_CELL (cell, legal.words, words) scores[cell] = weigh(sums[cell], weights);
}

void KERNEL(score_classic)(const Game *game, const Weights *weights, double *scores) {
    if (game->words == 1)
        classic(game, weights, scores, 1);
    else
        classic(game, weights, scores, game->words);
}

/* Each mark within reach of the end multiplies a line's worth by 4; before that it adds 1. */
static inline int64_t live_worth(int marks, int length) {
    enum { REACH = 7 };
    int lacking = length - marks;
    return marks + (lacking < REACH ? 1LL << 2 * (REACH - lacking) : 1);
}

ALWAYS_INLINE void live_lines(const Game *game, int64_t *scores, int words) {
    enum { ATTACK = 5, DEFENCE = 4 }; /* the mover gets there first */
    const Word *own = game_marks(game, game->mover), *other = game_marks(game, game->mover ^ 1);
    bool exact = game->rules->shape.exact;
    memset(scores, 0, game->rules->cells * sizeof *scores);
    FOR_EACH_LINE (line, game->rules) {
        int mine = line_count(line, own, words), theirs = line_count(line, other, words);
        bool attacks = theirs == 0 && !(exact && line_is_overrun(line, own));
        bool defends = mine == 0 && !(exact && line_is_overrun(line, other));
        int64_t worth =
            live_worth(mine + theirs, line->length) * (attacks * ATTACK + defends * DEFENCE);
        for (int i = 0; i < line->length; i++) scores[line->cells[i]] += worth;
    }
}

void KERNEL(score_live_lines)(const Game *game, int64_t *scores) {
    if (game->words == 1)
        live_lines(game, scores, 1);
    else
        live_lines(game, scores, game->words);
}
