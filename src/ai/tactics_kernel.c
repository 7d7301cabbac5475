#include "ai/tactics.h"

#include "ai/scoring.h"

/* What a move leads to, worst first. */
typedef enum { LOSES_NEXT, GETS_FORKED, SAFE } Outlook;

/* Writes the cells, and returns how many there are. */
static int find_short_by(const Game *game, Side side, int short_by, Set *cells) {
    if (game->words == 1)
        game_cells_short_by(game, side, short_by, cells->words, 1);
    else
        game_cells_short_by(game, side, short_by, cells->words, game->words);
    return set_count(cells->words, game->words);
}

static int find_threats(const Game *game, Side side, Set *threats) {
    return find_short_by(game, side, 1, threats);
}

/* The only moves that can make a threat: those on a line two short, or any under gravity. */
static void find_threat_makers(const Game *game, Set *cells) {
    if (game->rules->shape.gravity)
        game_legal(game, cells->words, game->words);
    else
        find_short_by(game, game->mover, 2, cells);
}

/* Whether the move, which must not win, leaves two ways to win, and the opponent none. */
static bool forks(Game *game, int cell) {
    Side side = game->mover;
    Set threats, others;
    game_play(game, cell);
    int count = find_threats(game, side, &threats);
    if (count == 1 && game->rules->shape.gravity) { /* the block may lift a second threat */
        game_play(game, set_next(threats.words, game->words, 0));
        count += find_threats(game, side, &others);
        game_undo(game);
    }
    bool forked = count > 1 && find_threats(game, opponent(side), &others) == 0;
    game_undo(game);
    return forked;
}

/* `suspect` remembers the last fork found, which usually answers the next move tried too. */
static Outlook outlook_for_waiter(Game *game, int *suspect) {
    Set replies;
    if (find_threats(game, game->mover, &replies) > 0) return LOSES_NEXT;
    if (find_threats(game, opponent(game->mover), &replies) == 0)
        find_threat_makers(game, &replies);
    if (set_has(replies.words, *suspect) && forks(game, *suspect)) return GETS_FORKED;
    FOR_EACH_CELL (reply, replies.words, game->words) {
        if (!forks(game, reply)) continue;
        *suspect = reply;
        return GETS_FORKED;
    }
    return SAFE;
}

/* Removes and returns one of the cells with the highest score. */
static int take_best(Set *cells, int words, const int64_t *scores, Random *random) {
    int64_t highest = INT64_MIN;
    int tied[MAX_CELLS], count = 0;
    tied[0] = set_next(cells->words, words, 0);
    FOR_EACH_CELL (cell, cells->words, words) {
        if (scores[cell] > highest) highest = scores[cell], count = 0;
        if (scores[cell] == highest) tied[count++] = cell;
    }
    int best = tied[random_below(random, count)];
    set_remove(cells->words, best);
    return best;
}

static int safest_move(Game *game, const int64_t *scores, Random *random) {
    int best = NO_CELL, suspect = 0;
    Outlook best_outlook = LOSES_NEXT;
    Set moves;
    game_legal(game, moves.words, game->words);
    for (int left = set_count(moves.words, game->words); left > 0 && best_outlook != SAFE; left--) {
        int cell = take_best(&moves, game->words, scores, random);
        game_play(game, cell);
        Outlook outlook = outlook_for_waiter(game, &suspect);
        game_undo(game);
        if (best == NO_CELL || outlook > best_outlook) best = cell, best_outlook = outlook;
    }
    return best;
}

/* Completes no line while it can help it, and keeps off lines: its own stay short, and the
 * opponent's stay open. */
static int misere_move(const Game *game, int64_t *scores, Random *random) {
    Set moves, losing;
    game_legal(game, moves.words, game->words);
    find_threats(game, game->mover, &losing);
    FOR_EACH_CELL (cell, moves.words, game->words)
        scores[cell] = set_has(losing.words, cell) ? INT64_MIN : -scores[cell];
    return take_best(&moves, game->words, scores, random);
}

int KERNEL(tactical_move)(const Game *game, Random *random) {
    int64_t scores[MAX_CELLS];
    KERNEL(score_live_lines)(game, scores);
    if (game->rules->shape.misere) return misere_move(game, scores, random);

    Set urgent;
    int words = game->words;
    if (find_threats(game, game->mover, &urgent) > 0 ||
        find_threats(game, opponent(game->mover), &urgent) > 0)
        return take_best(&urgent, words, scores, random);

    GameSpace space;
    Game *trial = game_copy(&space.game, game);
    find_threat_makers(trial, &urgent);
    FOR_EACH_CELL (cell, urgent.words, words) {
        if (!forks(trial, cell)) set_remove(urgent.words, cell);
    }
    if (set_count(urgent.words, words) > 0) return take_best(&urgent, words, scores, random);
    return safest_move(trial, scores, random);
}
