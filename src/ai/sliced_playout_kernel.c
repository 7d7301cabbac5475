/* Playouts on a small board, 512 games at a time. Each game is one bit of every Plane, so the
 * subset test for all of them is one AND for each cell of a line.
 *
 * In a round, each game draws a cell at random and plays it if that is legal, or else waits. The
 * move it finally makes is therefore uniform among the legal ones. */
#include "ai/playout.h"

/* Narrower registers take the same 512 games in several slices, so results do not depend on them.
 */
#if defined(__AVX512F__)
enum { PLANE_WORDS = 8 };
#elif defined(__AVX2__)
enum { PLANE_WORDS = 4 };
#else
enum { PLANE_WORDS = 2 };
#endif
enum { SLICES = 8 / PLANE_WORDS, ROUNDS_BETWEEN_RESTARTS = 8 };

typedef Word Plane __attribute__((vector_size(PLANE_WORDS * sizeof(Word))));

/* An SFC64 generator for each word. */
typedef struct {
    Plane a, b, c, counter;
} Noise;

typedef struct {
    Plane taken[MAX_SLICED_CELLS], by_o[MAX_SLICED_CELLS];
    Plane playing, o_moves;
    Plane lines[2]; /* the games where each side has completed a line since the last restart */
    Noise noise;
} Games;

static inline void draw_plane(Noise *noise, Plane *plane) {
    *plane = noise->a + noise->b + noise->counter;
    noise->counter += 1;
    noise->a = noise->b ^ noise->b >> 11;
    noise->b = noise->c + (noise->c << 3);
    noise->c = (noise->c << 24 | noise->c >> 40) + *plane;
}

/* Deals the playing games into `count` planes, rounded up to a power of two, at random. */
static inline void draw_cells(Games *games, int count, Plane *drawn) {
    drawn[0] = games->playing;
    for (int dealt = 1; dealt < count; dealt *= 2) {
        Plane coin;
        draw_plane(&games->noise, &coin);
        for (int i = 0; i < dealt; i++) {
            drawn[dealt + i] = drawn[i] & coin;
            drawn[i] &= ~coin;
        }
    }
}

static inline void play_round(const Rules *rules, Games *games) {
    Plane drawn[MAX_SLICED_CELLS], padded[1 + MAX_SLICED_CELLS];
    Plane *own = padded + 1; /* own[NO_CELL] is empty, for lines without fences */
    Plane o_moves = games->o_moves, moved = {0}, room = {0}, won = {0};
    own[NO_CELL] = (Plane){0};
    draw_cells(games, rules->cells, drawn);
    int supported_from = rules->shape.gravity ? rules->cells - rules->shape.width : 0;
    for (int cell = 0; cell < rules->cells; cell++) {
        Plane played = drawn[cell] & ~games->taken[cell];
        if (cell < supported_from) played &= games->taken[cell + rules->shape.width];
        moved |= played;
        games->taken[cell] |= played;
        games->by_o[cell] |= played & o_moves;
        own[cell] = games->taken[cell] & ~(games->by_o[cell] ^ o_moves);
        room |= ~games->taken[cell];
    }
    FOR_EACH_LINE (line, rules) {
        Plane complete = moved & ~(own[line->fences[0]] | own[line->fences[1]]);
        for (int i = 0; i < line->length; i++) complete &= own[line->cells[i]];
        won |= complete;
    }
    games->lines[SIDE_X] |= won & ~o_moves;
    games->lines[SIDE_O] |= won & o_moves;
    games->playing &= room & ~won;
    games->o_moves ^= moved;
}

/* Starts up to `wanted` games in idle bits, and returns how many. */
static inline int restart(const Game *start, Games *games, int wanted) {
    Plane fresh = ~games->playing, none = {0};
    int started = 0;
    for (int i = 0; i < PLANE_WORDS; i++) {
        while (started + word_count(fresh[i]) > wanted) fresh[i] &= fresh[i] - 1;
        started += word_count(fresh[i]);
    }
    for (int cell = 0; cell < start->rules->cells; cell++) {
        bool taken = game_is_taken(start, cell), by_o = set_has(game_marks(start, SIDE_O), cell);
        games->taken[cell] = (games->taken[cell] & ~fresh) | (taken ? fresh : none);
        games->by_o[cell] = (games->by_o[cell] & ~fresh) | (by_o ? fresh : none);
    }
    games->o_moves = (games->o_moves & ~fresh) | (start->mover == SIDE_O ? fresh : none);
    games->playing |= fresh;
    return started;
}

static inline int count_games(const Plane *plane) {
    int count = 0;
    for (int i = 0; i < PLANE_WORDS; i++) count += word_count((*plane)[i]);
    return count;
}

static inline void count_wins(const Rules *rules, Games *games, uint64_t totals[3]) {
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        int lines = count_games(&games->lines[side]);
        totals[line_result(rules, side)] += lines;
        totals[DRAWN] -= lines;
        games->lines[side] = (Plane){0};
    }
}

void KERNEL(sliced_playouts)(const Game *game, Random *random, int count, uint64_t totals[3]) {
    Games slices[SLICES] = {0};
    for (int i = 0; i < SLICES * PLANE_WORDS; i++) {
        Noise *noise = &slices[i / PLANE_WORDS].noise;
        noise->a[i % PLANE_WORDS] = random_next(random);
        noise->b[i % PLANE_WORDS] = random_next(random);
        noise->c[i % PLANE_WORDS] = random_next(random);
    }
    totals[DRAWN] += count; /* until count_wins finds otherwise */
    for (int playing = 0; count > 0 || playing > 0;) {
        playing = 0;
        for (Games *games = slices; games < slices + SLICES; games++) {
            count -= restart(game, games, count);
            for (int i = 0; i < ROUNDS_BETWEEN_RESTARTS; i++) play_round(game->rules, games);
            count_wins(game->rules, games, totals);
            playing += count_games(&games->playing);
        }
    }
}
