#include "ai/scoring.h"

/* What one line adds to each of its cells. */
typedef uint64_t Terms __attribute__((vector_size(16)));

/* A line, and the marks of the mover and of the opponent on it. */
typedef struct {
    const Game *game;
    const Line *line;
    uint64_t own, other;
} Count;

typedef Terms Valuer(Count count);

ALWAYS_INLINE void add_line(const Game *game, const Line *line, Valuer value, Terms less,
                            Terms *sums, int words) {
    int own = line_count(line, game_marks(game, game->mover), words);
    int other = line_count(line, game_marks(game, opponent(game->mover)), words);
    Terms terms = value((Count){game, line, own, other}) - less;
    for (const uint16_t *cell = line->cells, *end = cell + line->length; cell < end; cell++)
        sums[*cell] += terms;
}

/* Most lines of a wide board are empty and worth the same, so this starts from the empty board and
 * corrects only for the lines through a mark. */
ALWAYS_INLINE void sum_from_marks(const Game *game, Valuer value, Terms *sums) {
    const Rules *rules = game->rules;
    const Line blank_line = {.length = rules->longest_line, .fences = {NO_CELL, NO_CELL}};
    Terms blank = value((Count){game, &blank_line, 0, 0});
    for (int cell = 0; cell < rules->cells; cell++)
        sums[cell] = blank * (rules->first_crossing[cell + 1] - rules->first_crossing[cell]);

    Word marked[MAX_LINES / 64];
    int marked_words = (rules->line_count + 63) / 64;
    memset(marked, 0, marked_words * sizeof(Word));
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        FOR_EACH_CELL (mark, game_marks(game, side), game->words) {
            FOR_EACH_CROSSING (crossing, rules, mark) set_add(marked, crossing->line);
        }
    }
    FOR_EACH_CELL (line, marked, marked_words)
        add_line(game, &rules->lines[line], value, blank, sums, game->words);
}

ALWAYS_INLINE void sum_every_line(const Game *game, Valuer value, Terms *sums, int words) {
    memset(sums, 0, game->rules->cells * sizeof *sums);
    FOR_EACH_LINE (line, game->rules) add_line(game, line, value, (Terms){0}, sums, words);
}

ALWAYS_INLINE void sum_lines(const Game *game, Valuer value, Terms *sums) {
    const Rules *rules = game->rules;
    if (game->words == 1)
        sum_every_line(game, value, sums, 1);
    else if (rules->shortest_line == rules->longest_line && game->ply < rules->cells / 4)
        sum_from_marks(game, value, sums);
    else
        sum_every_line(game, value, sums, game->words);
}

/* How often each classic term applies: open, win and block in 16 bits each of the first lane, own
 * and other in 32 bits each of the second. Weighting whole counts once keeps ties exact, where a
 * running sum of fractions would depend on the order of the lines. */
ALWAYS_INLINE Terms classic_terms(Count count) {
    uint64_t own = count.own, other = count.other, length = count.line->length;
    uint64_t open = own + other == 0, win = own + 1 == length, block = other + 1 == length;
    return (Terms){open | win << 16 | block << 32, (own & (win - 1)) | (other & (block - 1)) << 32};
}

void KERNEL(score_classic)(const Game *game, const Weights *weights, double *scores) {
    const Weights w = *weights;
    Terms sums[MAX_CELLS];
    sum_lines(game, classic_terms, sums);
    for (int cell = 0; cell < game->rules->cells; cell++) {
        uint64_t flags = sums[cell][0], marks = sums[cell][1];
        scores[cell] = w.open * (int)(flags & 0xffff) + w.win * (int)(flags >> 16 & 0xffff) +
                       w.block * (int)(flags >> 32) + w.own * (int)marks +
                       w.other * (int)(marks >> 32);
    }
}

/* Each mark within reach of the end multiplies a line's worth by 4; before that it adds 1. */
ALWAYS_INLINE Terms live_terms(Count count) {
    enum { REACH = 7, ATTACK = 5, DEFENCE = 4 }; /* the mover gets there first */
    const Game *game = count.game;
    uint64_t marks = count.own + count.other, lacking = count.line->length - marks;
    bool attacks = count.other == 0, defends = count.own == 0;
    if (game->rules->shape.exact && marks > 0) {
        attacks &= !line_is_overrun(count.line, game_marks(game, game->mover));
        defends &= !line_is_overrun(count.line, game_marks(game, opponent(game->mover)));
    }
    uint64_t worth = marks + (lacking < REACH ? 1ULL << 2 * (REACH - lacking) : 1);
    return (Terms){worth * (attacks * ATTACK + defends * DEFENCE)};
}

void KERNEL(score_live_lines)(const Game *game, int64_t *scores) {
    Terms sums[MAX_CELLS];
    sum_lines(game, live_terms, sums);
    for (int cell = 0; cell < game->rules->cells; cell++) scores[cell] = (int64_t)sums[cell][0];
}
