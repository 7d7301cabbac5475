/* Sets of cells as arrays of 64-bit words. In C, cells count from 0: cell c is bit c % 64 of word
 * c / 64. Where `words` is a constant the loops below unroll to nothing. */
#ifndef TICTACTOE_SET_H
#define TICTACTOE_SET_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __BMI2__
#include <immintrin.h>
#endif

enum { MAX_CELLS = 1024, MAX_WORDS = MAX_CELLS / 64, NO_CELL = -1 };

typedef uint64_t Word;

/* Room for any set. */
typedef struct {
    Word words[MAX_WORDS];
} Set;

static inline int word_count(Word word) {
#if defined(__x86_64__) && !defined(__POPCNT__)
    /* Without the instruction, the builtin is a slower call into libgcc. */
    word -= word >> 1 & 0x5555555555555555ULL;
    word = (word & 0x3333333333333333ULL) + (word >> 2 & 0x3333333333333333ULL);
    return (int)(((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0fULL) * 0x0101010101010101ULL >> 56);
#else
    return __builtin_popcountll(word);
#endif
}

/* The place of the set bit that has `rank` set bits below it. */
static inline int word_select(Word word, int rank) {
#ifdef __BMI2__
    return __builtin_ctzll(_pdep_u64(1ULL << rank, word));
#else
    while (rank-- > 0) word &= word - 1;
    return __builtin_ctzll(word);
#endif
}

static inline Word cell_bit(int cell) {
    return 1ULL << (cell & 63);
}

static inline bool set_has(const Word *set, int cell) {
    return set[cell >> 6] >> (cell & 63) & 1;
}

static inline void set_add(Word *set, int cell) {
    set[cell >> 6] |= cell_bit(cell);
}

static inline void set_remove(Word *set, int cell) {
    set[cell >> 6] &= ~cell_bit(cell);
}

static inline bool set_is_subset(const Word *part, const Word *whole, int words) {
    Word missing = 0;
    for (int i = 0; i < words; i++) missing |= part[i] & ~whole[i];
    return missing == 0;
}

static inline int set_count(const Word *set, int words) {
    int count = 0;
    for (int i = 0; i < words; i++) count += word_count(set[i]);
    return count;
}

/* The lowest member from `cell` up, or NO_CELL. */
static inline int set_next(const Word *set, int words, int cell) {
    Word from = ~0ULL << (cell & 63);
    for (int i = cell >> 6; i < words; i++, from = ~0ULL)
        if (set[i] & from) return i * 64 + __builtin_ctzll(set[i] & from);
    return NO_CELL;
}

/* The member that has `rank` members below it; there must be one. */
static inline int set_select(const Word *set, int words, int rank) {
    int i = 0;
    for (; i < words - 1 && rank >= word_count(set[i]); i++) rank -= word_count(set[i]);
    return i * 64 + word_select(set[i], rank);
}

typedef struct {
    const Word *set;
    Word rest; /* what is left of word `at` */
    int at, words;
} Walk;

static inline int walk_next(Walk *walk) {
    while (walk->rest == 0) {
        if (++walk->at >= walk->words) return NO_CELL;
        walk->rest = walk->set[walk->at];
    }
    int cell = walk->at * 64 + __builtin_ctzll(walk->rest);
    walk->rest &= walk->rest - 1;
    return cell;
}

/* The members in ascending order. The body may remove the current one, and may `break`.
 * NOLINTBEGIN(bugprone-macro-parentheses): `cell` is a name to declare */
#define FOR_EACH_CELL(cell, cells, word_count)                                                     \
    for (Walk cell##_walk = {cells, (cells)[0], 0, word_count}; cell##_walk.set;                   \
         cell##_walk.set = 0)                                                                      \
        for (int cell; (cell = walk_next(&cell##_walk)) != NO_CELL;)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
