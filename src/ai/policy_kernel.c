#include "ai/policy.h"

ALWAYS_INLINE int any_of(const Word *cells, Random *random, int words) {
    return set_select(cells, words, random_below(random, set_count(cells, words)));
}

ALWAYS_INLINE int classic_move(const Game *game, const Weights *weights, const Word *legal,
                               int words) {
    double scores[MAX_CELLS];
    KERNEL(score_classic)(game, weights, scores);
    int best = set_next(legal, words, 0);
    FOR_EACH_CELL (cell, legal, words) best = scores[cell] > scores[best] ? cell : best;
    return best;
}

/* What `lines` sees a move lead to, worst first. */
typedef enum { LOSES_NEXT, GETS_FORKED, SAFE } Outlook;

ALWAYS_INLINE int count_threats(const Game *game, Side side, Set *threats, int words) {
    game_threats(game, side, threats->words, words);
    return set_count(threats->words, words);
}

/* Whether the move leaves two ways to win, of which the opponent can stop only one. */
ALWAYS_INLINE bool forks(Game *game, int cell, int words) {
    Side side = game->mover;
    Set threats, counters;
    game_play(game, cell);
    int count = count_threats(game, side, &threats, words);
    if (count == 1 && game->rules->shape.gravity) { /* the block may lift a second threat */
        game_play(game, set_next(threats.words, words, 0));
        count += count_threats(game, side, &counters, words);
        game_undo(game);
    }
    bool forked = count > 1 && count_threats(game, opponent(side), &counters, words) == 0;
    game_undo(game);
    return forked;
}

/* The only moves that can make a threat: those on a line two short, or any under gravity. */
ALWAYS_INLINE void threat_makers(const Game *game, Set *cells, int words) {
    if (game->rules->shape.gravity)
        game_legal(game, cells->words, words);
    else
        game_cells_short_by(game, game->mover, 2, cells->words, words);
}

/* `suspect` remembers the last fork found, which usually answers the next move tried too. */
ALWAYS_INLINE Outlook outlook_for_waiter(Game *game, int *suspect, int words) {
    Set replies;
    if (count_threats(game, game->mover, &replies, words) > 0) return LOSES_NEXT;
    if (count_threats(game, opponent(game->mover), &replies, words) == 0)
        threat_makers(game, &replies, words);
    if (set_has(replies.words, *suspect) && forks(game, *suspect, words)) return GETS_FORKED;
    FOR_EACH_CELL (reply, replies.words, words) {
        if (!forks(game, reply, words)) continue;
        *suspect = reply;
        return GETS_FORKED;
    }
    return SAFE;
}

/* Removes and returns one of the cells with the highest score. */
ALWAYS_INLINE int take_best(Set *cells, const int64_t *scores, Random *random, int words) {
    int64_t highest = INT64_MIN;
    Set tied = {0};
    FOR_EACH_CELL (cell, cells->words, words)
        highest = scores[cell] > highest ? scores[cell] : highest;
    FOR_EACH_CELL (cell, cells->words, words) {
        if (scores[cell] == highest) set_add(tied.words, cell);
    }
    int best = any_of(tied.words, random, words);
    set_remove(cells->words, best);
    return best;
}

ALWAYS_INLINE int safest_move(Game *game, Set *moves, const int64_t *scores, Random *random,
                              int words) {
    int best = NO_CELL, suspect = 0;
    Outlook best_outlook = LOSES_NEXT;
    for (int left = set_count(moves->words, words); left > 0 && best_outlook != SAFE; left--) {
        int cell = take_best(moves, scores, random, words);
        game_play(game, cell);
        Outlook outlook = outlook_for_waiter(game, &suspect, words);
        game_undo(game);
        if (best == NO_CELL || outlook > best_outlook) best = cell, best_outlook = outlook;
    }
    return best;
}

/* Completes no line while it can help it, and keeps off lines: its own stay short, and the
 * opponent's stay open. */
ALWAYS_INLINE int misere_move(const Game *game, Set *moves, int64_t *scores, Random *random,
                              int words) {
    Set losing;
    game_threats(game, game->mover, losing.words, words);
    FOR_EACH_CELL (cell, moves->words, words) {
        scores[cell] = set_has(losing.words, cell) ? INT64_MIN : -scores[cell];
    }
    return take_best(moves, scores, random, words);
}

ALWAYS_INLINE int lines_move(const Game *position, Set *moves, Random *random, int words) {
    int64_t scores[MAX_CELLS];
    KERNEL(score_live_lines)(position, scores);
    if (position->rules->shape.misere) return misere_move(position, moves, scores, random, words);

    Set urgent;
    if (count_threats(position, position->mover, &urgent, words) > 0 ||
        count_threats(position, opponent(position->mover), &urgent, words) > 0)
        return take_best(&urgent, scores, random, words);

    GameSpace space;
    Game *game = game_copy(&space.game, position);
    threat_makers(game, &urgent, words);
    FOR_EACH_CELL (cell, urgent.words, words) {
        if (!forks(game, cell, words)) set_remove(urgent.words, cell);
    }
    if (set_count(urgent.words, words) > 0) return take_best(&urgent, scores, random, words);
    return safest_move(game, moves, scores, random, words);
}

ALWAYS_INLINE int choose(const Policy *policy, const Game *game, uint64_t seed, int words) {
    Random random = {seed};
    Set legal;
    game_legal(game, legal.words, words);
    switch (policy->kind) {
    case POLICY_RANDOM: return any_of(legal.words, &random, words);
    case POLICY_CLASSIC: return classic_move(game, &policy->weights, legal.words, words);
    default: return lines_move(game, &legal, &random, words);
    }
}

int KERNEL(policy_choose)(const Policy *policy, const Game *game, uint64_t seed) {
    if (game->words == 1) return choose(policy, game, seed, 1);
    return choose(policy, game, seed, game->words);
}
