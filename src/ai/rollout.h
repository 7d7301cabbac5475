/* One random game at a time, for playouts and MCTS. Include it from a kernel. */
#ifndef TICTACTOE_ROLLOUT_H
#define TICTACTOE_ROLLOUT_H

#include "core/game.h"
#include "core/random.h"

typedef Word Chunk __attribute__((vector_size(TALLY_CHUNK * sizeof(Word)), aligned(8), may_alias));
typedef uint32_t RayWords __attribute__((vector_size(16), aligned(4), may_alias));

/* The constants that one copy of the loop is compiled for. With neither shortcut, it uses the
 * subset test. */
typedef struct {
    int tally_chunks, ray_groups;
    bool gravity;
} Method;

/* One side's marks, in the form that the method's win test reads. */
typedef struct {
    Chunk tally[MAX_TALLY_CHUNKS];
    uint32_t *rays;
    Word *set;
} Marks;

/* The memory behind the forms that do not fit in registers. */
typedef union {
    uint32_t rays[MAX_RAYS];
    Set set;
} Store;

/* What the win tests read of the rules, held apart so that stores to the marks cannot alias it. */
typedef struct {
    const Rules *rules;
    const Chunk *steps, *complete;
    const RaySlots *slots;
    int ray_groups;
    RayWords shifts[3];
} WinTest;

ALWAYS_INLINE WinTest win_test(const Rules *rules) {
    WinTest test = {rules, (const Chunk *)rules->tally.steps, (const Chunk *)rules->tally.complete,
                    rules->rays.slots, .ray_groups = rules->rays.groups};
    /* Each shift at most doubles the run that a surviving bit stands for: up to 8 in all. */
    for (int i = 0, run = 1; i < 3; i++) {
        int shift = rules->shape.k - run < run ? rules->shape.k - run : run;
        test.shifts[i] = (RayWords){0} + (uint32_t)shift;
        run += shift;
    }
    return test;
}

ALWAYS_INLINE bool mark_tally(const WinTest *test, Marks *marks, int cell, int chunks) {
    Chunk lit = {0};
    for (int i = 0; i < chunks; i++) {
        marks->tally[i] += test->steps[cell * chunks + i];
        lit |= marks->tally[i] & test->complete[i];
    }
#ifdef __AVX2__
    return !_mm256_testz_si256((__m256i)lit, (__m256i)lit);
#else
    return lit[0] | lit[1] | lit[2] | lit[3];
#endif
}

/* No ray held a winning run before this move, so any run found is new. */
static inline bool rays_hold_line(const Shape *shape, RayWords rays) {
    RayWords starts = rays;
    for (int i = 1; i < shape->k; i++) starts &= rays >> i;
    if (shape->exact) starts &= ~(rays << 1) & ~(rays >> 1 >> (shape->k - 1));
    return starts[0] | starts[1] | starts[2] | starts[3];
}

ALWAYS_INLINE bool mark_rays(const WinTest *test, Marks *marks, int cell, int groups) {
    bool won = false;
    for (int i = 0; i < groups; i++) {
        const RaySlots *slots = &test->slots[cell * groups + i];
        uint32_t *a = &marks->rays[slots->rays[0]], *b = &marks->rays[slots->rays[1]];
        uint32_t *c = &marks->rays[slots->rays[2]], *d = &marks->rays[slots->rays[3]];
        RayWords rays = (RayWords){*a, *b, *c, *d} | *(const RayWords *)slots->bits;
        *a = rays[0], *b = rays[1], *c = rays[2], *d = rays[3];
        RayWords runs = rays;
        for (int j = 0; j < 3; j++) runs &= runs >> test->shifts[j];
#ifdef __AVX2__
        bool likely_won = !_mm_testz_si128((__m128i)runs, (__m128i)runs);
#else
        bool likely_won = runs[0] | runs[1] | runs[2] | runs[3];
#endif
        if (UNLIKELY(likely_won)) won |= rays_hold_line(&test->rules->shape, rays);
    }
    return won;
}

/* Adds a mark, and returns whether it completes a line. */
ALWAYS_INLINE bool mark(const WinTest *test, Marks *marks, int cell, Method method) {
    if (method.tally_chunks) return mark_tally(test, marks, cell, method.tally_chunks);
    if (method.ray_groups) return mark_rays(test, marks, cell, method.ray_groups);
    set_add(marks->set, cell);
    return rules_line_through(test->rules, marks->set, cell);
}

ALWAYS_INLINE size_t store_size(const Rules *rules, Method method) {
    if (method.tally_chunks) return 0;
    return method.ray_groups ? rules->rays.count * sizeof(uint32_t) : rules->words * sizeof(Word);
}

ALWAYS_INLINE Marks marks_of(const WinTest *test, const Game *game, Side side, Store *store,
                             Method method) {
    Marks marks = {.rays = store->rays, .set = store->set.words};
    memset(store, 0, store_size(game->rules, method));
    for (int i = 0; i < method.tally_chunks; i++)
        marks.tally[i] = ((const Chunk *)game->rules->tally.start)[i];
    FOR_EACH_CELL (cell, game_marks(game, side), game->words) mark(test, &marks, cell, method);
    return marks;
}

ALWAYS_INLINE Marks copy_marks(const Rules *rules, const Marks *from, Store *store, Method method) {
    Marks marks = {.rays = store->rays, .set = store->set.words};
    memcpy(store, from->set, store_size(rules, method));
    for (int i = 0; i < method.tally_chunks; i++) marks.tally[i] = from->tally[i];
    return marks;
}

/* Whether a mark on the empty `cell` would complete a line. */
ALWAYS_INLINE bool would_complete(const WinTest *test, const Marks *marks, int cell,
                                  Method method) {
    Marks trial = *marks;
    bool complete = mark(test, &trial, cell, method);
    for (int i = 0; i < method.ray_groups; i++) {
        const RaySlots *slots = &test->slots[cell * method.ray_groups + i];
        for (int j = 0; j < RAY_GROUP; j++) trial.rays[slots->rays[j]] &= ~slots->bits[j];
    }
    if (!method.tally_chunks && !method.ray_groups) set_remove(trial.set, cell);
    return complete;
}

/* Writes the legal cells, and returns how many. */
static inline int list_moves(const Game *game, int *moves) {
    Set legal;
    int count = 0;
    game_legal(game, legal.words, game->words);
    for (int i = 0; i < game->words; i++)
        for (Word rest = legal.words[i]; rest; rest &= rest - 1)
            moves[count++] = i * 64 + __builtin_ctzll(rest);
    return count;
}

/* Takes moves[pick], one of the first `*count`. Without gravity the list stays a permutation,
 * ready for the next game; with it, the cell above takes the place of the one played. */
ALWAYS_INLINE int take_move(int *moves, int *count, int pick, int width, Method method) {
    int cell = moves[pick], last = moves[*count - 1];
    if (method.gravity) {
        moves[pick] = cell - width;
        if (UNLIKELY(cell < width)) moves[pick] = last, --*count;
    } else {
        moves[pick] = last;
        moves[--*count] = cell;
    }
    return cell;
}

typedef enum { MOVER_COMPLETES, WAITER_COMPLETES, NOBODY_COMPLETES } Ending;

ALWAYS_INLINE Ending roll_out(const WinTest *test, Marks *mover, Marks *waiter, int *moves,
                              int left, Random *random, Method method) {
    const int width = test->rules->shape.width;
    while (left > 0) {
        int cell = take_move(moves, &left, random_below(random, left), width, method);
        if (mark(test, mover, cell, method)) return MOVER_COMPLETES;
        if (left == 0) break;
        cell = take_move(moves, &left, random_below(random, left), width, method);
        if (mark(test, waiter, cell, method)) return WAITER_COMPLETES;
    }
    return NOBODY_COMPLETES;
}

/* Calls `body(..., method)` with the rules' method as a constant. */
#define WITH_METHOD(rules, body, ...)                                                              \
    ((rules)->shape.gravity ? WITH_WIN_TEST(rules, true, body, __VA_ARGS__)                        \
                            : WITH_WIN_TEST(rules, false, body, __VA_ARGS__))

#define WITH_WIN_TEST(rules, gravity, body, ...)                                                   \
    ((rules)->tally.chunks == 1   ? body(__VA_ARGS__, (Method){1, 0, gravity})                     \
     : (rules)->tally.chunks == 2 ? body(__VA_ARGS__, (Method){2, 0, gravity})                     \
     : (rules)->tally.chunks == 4 ? body(__VA_ARGS__, (Method){4, 0, gravity})                     \
     : (rules)->rays.groups == 1  ? body(__VA_ARGS__, (Method){0, 1, gravity})                     \
                                  : body(__VA_ARGS__, (Method){0, (rules)->rays.groups, gravity}))

#endif
