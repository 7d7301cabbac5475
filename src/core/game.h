/* A game: each side's marks, and the moves that made them. */
#ifndef TICTACTOE_GAME_H
#define TICTACTOE_GAME_H

#include <string.h>

#include "core/rules.h"

/* A win equals the Side that won. */
typedef enum { X_WINS = SIDE_X, O_WINS = SIDE_O, DRAWN, PLAYING } Result;

/* Takes game_size(rules) bytes, so that a 3×3 game is cheap to copy. */
typedef struct {
    const Rules *rules;
    int16_t ply;    /* marks on the board */
    int16_t placed; /* of those, the ones set up without a history */
    uint8_t words, mover, result;
    Word data[]; /* X's marks, O's marks, then the history */
} Game;

/* Room for a game under any rules. */
typedef union {
    Game game;
    char bytes[sizeof(Game) + 2 * sizeof(Set) + MAX_CELLS * sizeof(uint16_t)];
} GameSpace;

static inline size_t game_size(const Rules *rules) {
    return sizeof(Game) + rules->words * (2 * sizeof(Word)) + rules->cells * sizeof(uint16_t);
}

static inline Word *game_marks(const Game *game, Side side) {
    return (Word *)&game->data[side * game->words];
}

/* The cells played, in order: game_history_length of them. */
static inline uint16_t *game_history(const Game *game) {
    return (uint16_t *)&game->data[2 * game->words];
}

static inline int game_history_length(const Game *game) {
    return game->ply - game->placed;
}

static inline Game *game_start(Game *game, const Rules *rules) {
    *game = (Game){rules, .words = rules->words, .mover = rules->shape.first, .result = PLAYING};
    memset(game->data, 0, rules->words * (2 * sizeof(Word)));
    return game;
}

static inline Game *game_copy(Game *copy, const Game *game) {
    const char *end = (const char *)(game_history(game) + game_history_length(game));
    return memcpy(copy, game, end - (const char *)game);
}

static inline bool game_is_taken(const Game *game, int cell) {
    return set_has(game_marks(game, SIDE_X), cell) || set_has(game_marks(game, SIDE_O), cell);
}

/* Whether a mark on `cell` would stay there. */
static inline bool game_supports(const Game *game, int cell) {
    int below = cell + game->rules->shape.width;
    return !game->rules->shape.gravity || below >= game->rules->cells || game_is_taken(game, below);
}

static inline bool game_can_play(const Game *game, int cell) {
    return game->result == PLAYING && !game_is_taken(game, cell) && game_supports(game, cell);
}

/* Who wins when `side` completes a line. */
static inline Result line_result(const Rules *rules, Side side) {
    return side ^ rules->shape.misere;
}

/* The move must be legal. */
static inline Result game_play(Game *game, int cell) {
    const Rules *rules = game->rules;
    Side side = game->mover;
    Word *marks = game_marks(game, side);
    set_add(marks, cell);
    game_history(game)[game->ply++ - game->placed] = (uint16_t)cell;
    game->mover = opponent(side);
    if (rules_line_through(rules, marks, cell)) return game->result = line_result(rules, side);
    return game->result = game->ply == rules->cells ? DRAWN : PLAYING;
}

/* There must be a move to take back. Returns its cell. */
static inline int game_undo(Game *game) {
    int cell = game_history(game)[--game->ply - game->placed];
    game->mover ^= 1;
    game->result = PLAYING;
    set_remove(game_marks(game, game->mover), cell);
    return cell;
}

/* Under gravity, the cell that a mark falls to, or NO_CELL when the column is full. */
static inline int game_landing(const Game *game, int column) {
    int width = game->rules->shape.width;
    for (int cell = game->rules->cells - width + column; cell >= 0; cell -= width)
        if (!game_is_taken(game, cell)) return cell;
    return NO_CELL;
}

/* Writes the legal cells, none once the game is over. `words` is game->words, or that constant. */
ALWAYS_INLINE void game_legal(const Game *game, Word *legal, int words) {
    const Rules *rules = game->rules;
    if (words < 1) __builtin_unreachable();
    for (int i = 0; i < words; i++)
        legal[i] = game->result == PLAYING
                       ? rules->all.words[i] & ~(game->data[i] | game->data[words + i])
                       : 0;
    if (!rules->shape.gravity) return;
    /* Drop each cell that has an empty one below it, `width` bits higher. */
    int skip = rules->shape.width / 64, shift = rules->shape.width % 64;
    for (int i = 0; i + skip < words; i++) {
        Word next = i + skip + 1 < words ? legal[i + skip + 1] : 0;
        legal[i] &= ~(legal[i + skip] >> shift | next << 1 << (63 - shift));
    }
}

/* Whether nobody has won, and neither side can fill an unblocked line in the moves it has left. */
ALWAYS_INLINE bool game_is_dead(const Game *game, int words) {
    if (game->result != PLAYING) return game->result == DRAWN;
    const Word *own = game_marks(game, game->mover), *other = game_marks(game, game->mover ^ 1);
    int empty = game->rules->cells - game->ply;
    FOR_EACH_LINE (line, game->rules) {
        int mine = line_count(line, own, words), theirs = line_count(line, other, words);
        if (((theirs == 0) & (line->length - mine <= (empty + 1) / 2)) |
            ((mine == 0) & (line->length - theirs <= empty / 2)))
            return false;
    }
    return true;
}

ALWAYS_INLINE void add_if_short_by(const Line *line, const Word *own, const Word *other,
                                   int short_by, Word *cells, int words) {
    if (line_count(line, own, words) + short_by == line->length &&
        line_count(line, other, words) == 0 && !line_is_overrun(line, own))
        for (int i = 0; i < words; i++) cells[i] |= line->set[i];
}

/* Writes the legal cells on lines that `side` could complete with exactly `short_by` more marks. */
ALWAYS_INLINE void game_cells_short_by(const Game *game, Side side, int short_by, Word *cells,
                                       int words) {
    const Rules *rules = game->rules;
    const Word *own = game_marks(game, side), *other = game_marks(game, opponent(side));
    Set legal, found;
    game_legal(game, legal.words, words);
    memset(found.words, 0, words * sizeof(Word));
    if (words == 1 || rules->shortest_line <= short_by) {
        FOR_EACH_LINE (line, rules) add_if_short_by(line, own, other, short_by, found.words, words);
    } else { /* a wide board has far more lines than pass through the side's marks */
        FOR_EACH_CELL (mark, own, words) {
            FOR_EACH_CROSSING (crossing, rules, mark) {
                Word missing = crossing->probe & ~own[crossing->word];
                for (int i = 0; i < short_by; i++) missing &= missing - 1;
                if (missing) continue;
                add_if_short_by(&rules->lines[crossing->line], own, other, short_by, found.words,
                                words);
            }
        }
    }
    for (int i = 0; i < words; i++) cells[i] = found.words[i] & legal.words[i];
}

/* Writes the legal cells that would complete a line for `side`, in turn or not. */
ALWAYS_INLINE void game_threats(const Game *game, Side side, Word *threats, int words) {
    game_cells_short_by(game, side, 1, threats, words);
}

#endif
