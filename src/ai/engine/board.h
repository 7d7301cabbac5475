/* A position, with every pattern and score kept up to date as marks come and go. */
#ifndef TICTACTOE_ENGINE_BOARD_H
#define TICTACTOE_ENGINE_BOARD_H

#include "ai/engine/tracks.h"
#include "ai/engine/weights.h"
#include "core/game.h"
#include "core/random.h"

enum { MAX_PLY = 120, CELL_LANES = 16, MAX_CROSS = 255 };

/* A slot's two patterns in a byte, X's below O's. */
enum { PATTERN_BITS = 4, PATTERN_PAIRS = 1 << 2 * PATTERN_BITS };

/* A cell's force counts its strong patterns in four fields. Only custom lines can be so many that
 * a field overflows; board_build keeps the top one true even then. */
enum { FORCE_THREE = 1, FORCE_OPEN_THREE = 1 << 4, FORCE_FOUR = 1 << 8, FORCE_FIVE = 1 << 17 };

/* What a slot adds to its cell and to the position. Each field holds X's number in its low half
 * and O's in its high half, so that one addition serves both sides. */
typedef struct {
    _Alignas(32) uint64_t force;
    uint64_t score; /* were that side to move */
    uint32_t appeal, cross;
} Worth;

/* A slot, above the pair of patterns to give it. */
typedef uint32_t Change;

/* One side's threats, by cell and by kind. */
typedef struct {
    Set with_threat[THREATS]; /* NO_THREAT's set and count mean nothing */
    int threat_count[THREATS];
    uint8_t threat[MAX_CELLS];
} Threats;

typedef struct {
    Worth worth[PATTERN_PAIRS];
    /* Each cell's sum over its slots. The padding keeps equal cells off equal cache sets. */
    _Alignas(64) uint64_t force[MAX_CELLS + CELL_LANES];
    uint32_t appeal[MAX_CELLS + CELL_LANES], cross[MAX_CELLS + CELL_LANES];
    int32_t playable[MAX_CELLS]; /* all ones or zero, to mask vectors with */
    Set legal;
    Threats sides[2];
    uint64_t score, key;
    uint64_t *codes;              /* by slot */
    uint8_t *patterns;            /* by slot */
    uint16_t *stirred;            /* room to list a cell for each slot */
    Change *journal[MAX_PLY + 1]; /* where the changes of each ply begin */
    Side mover;
    int empty, ply; /* `ply` counts from the position that was set up */

    Set timely[2]; /* under gravity, the cells that fall to a side if their column fills last */
    Tracks tracks;
    SearchWeights weights;
    uint64_t strong; /* the bits of a force that can change its threat */
    int cells, words, width;
    int lanes; /* cells, rounded up to whole vectors */
    bool gravity, misere;
    bool forks_win; /* two fours on a cell are two different ways to win, and both playable */
} Board;

void board_plan(Board *board, const Rules *rules, Carver *carver);
void board_build(Board *board, const SearchWeights *weights);
void board_set_up(Board *board, const Game *game);

/* Until the next set-up, `side` has no pattern along the track. */
void board_overlook(Board *board, const Track *track, Side side);

static inline Pattern pattern_at(const Board *board, uint32_t slot, Side side) {
    return (board->patterns[slot] >> PATTERN_BITS * side) % (1 << PATTERN_BITS);
}

static inline uint32_t force_of(const Board *board, Side side, int cell) {
    return (uint32_t)(board->force[cell] >> 32 * side);
}

ALWAYS_INLINE int32_t appeal_to(const Board *board, Side side, int cell) {
    return (int32_t)(board->appeal[cell] << 16 * opponent(side)) >> 16;
}

ALWAYS_INLINE int32_t cross_of(const Board *board, Side side, int cell) {
    int32_t cross = (int32_t)(board->cross[cell] >> 16 * side & 0xffff);
    return cross < MAX_CROSS ? cross : MAX_CROSS;
}

static inline Threat threat_of(uint32_t force) {
    return (force >= 2 * FORCE_OPEN_THREE) + (force >= FORCE_FOUR) +
           (force >= FORCE_FOUR + FORCE_OPEN_THREE) + (force >= 2 * FORCE_FOUR) +
           (force >= FORCE_FIVE);
}

static inline void board_file_threats(Board *board, int cell) {
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        Threats *threats = &board->sides[side];
        Threat was = threats->threat[cell], now = threat_of(force_of(board, side, cell));
        threats->threat[cell] = now;
        set_remove(threats->with_threat[was].words, cell);
        set_add(threats->with_threat[now].words, cell);
        threats->threat_count[was]--;
        threats->threat_count[now]++;
    }
}

/* Adds a mark's steps to the codes of a span, or with `sign` -1 takes them off. */
ALWAYS_INLINE void board_step(Board *board, const Span *span, Side side, int sign) {
    const uint64_t *steps = &board->tracks.steps[side][span->steps];
    uint64_t *codes = &board->codes[span->first];
    if (board->tracks.windowed) /* a fixed length is a few vector instructions, and no branch */
        for (int i = 0; i < WINDOW_LANES; i++)
            codes[i] += sign * steps[i] & -(uint64_t)(i < span->length);
    else
        for (int i = 0; i < span->length; i++) codes[i] += sign * steps[i];
    board->codes[span->own] += sign * (code_for(SIDE_X, CODE_SHUT) + code_for(SIDE_O, CODE_SHUT));
}

/* Lists at `changes` each slot of a run whose code no longer gives its patterns, and returns the
 * list's new end. Whether a slot changes is a coin toss, so nothing branches on it. */
ALWAYS_INLINE Change *board_survey(const Board *board, uint32_t first, int length,
                                   Change *changes) {
    const Tracks *tracks = &board->tracks;
    const uint8_t *table = tracks->patterns, *patterns = board->patterns;
    const uint64_t *codes = board->codes;
    const size_t last = tracks->last_code;
    for (size_t slot = first, end = slot + length; slot < end; slot++) {
        size_t x = (uint32_t)codes[slot], o = codes[slot] >> 32;
        uint32_t pair = table[x < last ? x : last] + (table[o < last ? o : last] << PATTERN_BITS);
        if (UNLIKELY(pair >= UNKNOWN_PATTERN))
            pair = tracks_learn(tracks, x) + (tracks_learn(tracks, o) << PATTERN_BITS);
        *changes = slot * PATTERN_PAIRS + pair;
        changes += pair != patterns[slot];
    }
    return changes;
}

/* Makes each change, and turns it into the one that takes it back. */
static inline void board_apply(Board *board, Change *change, const Change *end) {
    const uint16_t *cells = board->tracks.cells;
    const uint64_t strong = board->strong;
    uint8_t *patterns = board->patterns;
    uint16_t *stirred = board->stirred;
    uint64_t score = board->score;
    for (; change < end; change++) {
        size_t slot = *change / PATTERN_PAIRS, pair = *change % PATTERN_PAIRS, cell = cells[slot];
        const Worth *was = &board->worth[patterns[slot]], *now = &board->worth[pair];
        *change = slot * PATTERN_PAIRS + patterns[slot];
        score += now->score - was->score;
        *stirred = (uint16_t)cell;
        stirred += ((now->force ^ was->force) & strong) != 0;
        board->force[cell] += now->force - was->force;
        board->appeal[cell] += now->appeal - was->appeal;
        board->cross[cell] += now->cross - was->cross;
        patterns[slot] = (uint8_t)pair;
    }
    board->score = score;
    for (const uint16_t *cell = board->stirred; cell < stirred; cell++)
        board_file_threats(board, *cell);
}

static inline void board_set_playable(Board *board, int cell, bool playable) {
    board->playable[cell] = -(int32_t)playable;
    (playable ? set_add : set_remove)(board->legal.words, cell);
}

static inline uint64_t mark_key(int cell, Side side) {
    return random_mix(0, 2 * (uint64_t)cell + side);
}

/* The bookkeeping of a mark put down, or with `sign` -1 lifted. */
ALWAYS_INLINE void board_turn(Board *board, int cell, Side side, int sign) {
    board_set_playable(board, cell, sign < 0);
    if (board->gravity && cell >= board->width)
        board_set_playable(board, cell - board->width, sign > 0);
    board->key ^= mark_key(cell, side);
    board->mover = opponent(board->mover);
    board->empty -= sign;
    board->ply += sign;
}

/* The cell must be playable, and `ply` below MAX_PLY. */
static inline void board_play(Board *board, int cell) {
    Change *start = board->journal[board->ply], *end = start;
    FOR_EACH_SPAN (span, &board->tracks, cell) board_step(board, span, board->mover, 1);
    FOR_EACH_SPAN (span, &board->tracks, cell)
        end = board_survey(board, span->first, span->length, end);
    board_apply(board, start, end);
    board->journal[board->ply + 1] = end;
    board_turn(board, cell, board->mover, 1);
}

static inline void board_undo(Board *board, int cell) {
    board_turn(board, cell, opponent(board->mover), -1);
    FOR_EACH_SPAN (span, &board->tracks, cell) board_step(board, span, board->mover, -1);
    board_apply(board, board->journal[board->ply], board->journal[board->ply + 1]);
}

/* How many playable cells hold this threat for `side`. */
static inline int board_count(const Board *board, Side side, Threat threat) {
    int count = board->sides[side].threat_count[threat];
    if (count == 0 || !board->gravity) return count;
    count = 0;
    for (int i = 0; i < board->words; i++)
        count +=
            word_count(board->sides[side].with_threat[threat].words[i] & board->legal.words[i]);
    return count;
}

/* The lowest of those cells; there must be one. */
static inline int board_find(const Board *board, Side side, Threat threat) {
    for (int i = 0;; i++) {
        Word cells = board->sides[side].with_threat[threat].words[i] & board->legal.words[i];
        if (cells) return i * 64 + __builtin_ctzll(cells);
    }
}

/* Whether `side` could make a four or better on any empty cell. */
static inline bool board_has_four(const Board *board, Side side) {
    const int *counts = board->sides[side].threat_count;
    return counts[SINGLE_FOUR] | counts[FOUR_THREE] | counts[DOUBLE_FOUR] | counts[COMPLETION];
}

#endif
