/* Several boards of WORDS words side by side in one vector. &, |, ^ and ~ work on them as they are.
 * A number or a truth (0 or all ones) stands in every word of its lane. */
#ifndef TICTACTOE_SOLVER_COLUMNS_LANES_H
#define TICTACTOE_SOLVER_COLUMNS_LANES_H

#include "ai/solver/columns/layout.h"

#if defined(__AVX512F__)
#define VECTOR_WORDS 8
#define SWAPPED_PAIRS 1, 0, 3, 2, 5, 4, 7, 6
#define LOW_WORDS                                                                                  \
    { -1, 0, -1, 0, -1, 0, -1, 0 }
#elif defined(__AVX2__)
#define VECTOR_WORDS 4
#define SWAPPED_PAIRS 1, 0, 3, 2
#define LOW_WORDS                                                                                  \
    { -1, 0, -1, 0 }
#else
#define VECTOR_WORDS 2
#define SWAPPED_PAIRS 1, 0
#define LOW_WORDS                                                                                  \
    { -1, 0 }
#endif

enum { LANES = VECTOR_WORDS / WORDS };

typedef Word Lanes __attribute__((vector_size(8 * VECTOR_WORDS)));
typedef int64_t Numbers __attribute__((vector_size(8 * VECTOR_WORDS)));

/* One board. */
typedef struct {
    Word words[WORDS];
} Bits;

ALWAYS_INLINE Lanes load(const void *words) {
    Lanes lanes;
    memcpy(&lanes, words, sizeof lanes);
    return lanes;
}

ALWAYS_INLINE void store(void *words, Lanes lanes) {
    memcpy(words, &lanes, sizeof lanes);
}

ALWAYS_INLINE Lanes low_words(void) {
    return (Lanes)(Numbers)LOW_WORDS;
}

ALWAYS_INLINE Lanes swap_words(Lanes x) {
#if defined(__clang__)
    return __builtin_shufflevector(x, x, SWAPPED_PAIRS);
#else
    return __builtin_shuffle(x, (Lanes){SWAPPED_PAIRS});
#endif
}

ALWAYS_INLINE Lanes choose(Lanes truth, Lanes yes, Lanes no) {
    return (truth & yes) | (~truth & no);
}

ALWAYS_INLINE Numbers choose_number(Lanes truth, Numbers yes, Numbers no) {
    return (Numbers)choose(truth, (Lanes)yes, (Lanes)no);
}

ALWAYS_INLINE Lanes in_every_lane(Bits bits) {
    const Lanes first = (Lanes){0} + bits.words[0];
    return WORDS == 1 ? first : choose(low_words(), first, (Lanes){0} + bits.words[WORDS - 1]);
}

ALWAYS_INLINE Bits first_lane(Lanes x) {
    Bits bits;
    for (int i = 0; i < WORDS; i++) bits.words[i] = x[i];
    return bits;
}

/* Towards higher bits, by 1 to 63. */
ALWAYS_INLINE Lanes up(Lanes x, int by) {
    return WORDS == 1 ? x << by : x << by | (swap_words(x) >> (64 - by) & ~low_words());
}

ALWAYS_INLINE Lanes down(Lanes x, int by) {
    return WORDS == 1 ? x >> by : x >> by | (swap_words(x) << (64 - by) & low_words());
}

ALWAYS_INLINE Lanes plus(Lanes a, Lanes b) {
    const Lanes sum = a + b;
    return WORDS == 1 ? sum : sum - (swap_words((Lanes)(sum < a)) & ~low_words());
}

ALWAYS_INLINE Lanes minus(Lanes a, Lanes b) {
    return WORDS == 1 ? a - b : a - b + (swap_words((Lanes)(a < b)) & ~low_words());
}

ALWAYS_INLINE Lanes any(Lanes x) {
    return (Lanes)((WORDS == 1 ? x : x | swap_words(x)) != 0);
}

ALWAYS_INLINE Lanes without_lowest(Lanes x) {
    return x & minus(x, WORDS == 1 ? (Lanes){0} + 1 : low_words() & 1);
}

/* Of each word on its own; `total` joins the words of a lane. */
ALWAYS_INLINE Numbers count_words(Lanes x) {
#if defined(__AVX512VPOPCNTDQ__)
    return (Numbers)_mm512_popcnt_epi64((__m512i)x);
#elif defined(__AVX2__)
    const __m256i counts = _mm256_set_epi64x(0x0403030203020201, 0x0302020102010100,
                                             0x0403030203020201, 0x0302020102010100);
    const Word nibbles = 0x0f0f0f0f0f0f0f0f;
    __m256i low = _mm256_shuffle_epi8(counts, (__m256i)(x & nibbles));
    __m256i high = _mm256_shuffle_epi8(counts, (__m256i)(x >> 4 & nibbles));
    return (Numbers)_mm256_sad_epu8(low + high, _mm256_setzero_si256());
#else
    return (Numbers){word_count(x[0]), word_count(x[1])};
#endif
}

ALWAYS_INLINE Numbers total(Numbers x) {
    return WORDS == 1 ? x : x + (Numbers)swap_words((Lanes)x);
}

/* For factors that fit 32 bits. */
ALWAYS_INLINE Numbers times(Numbers x, int factor) {
#if defined(__AVX512F__)
    return (Numbers)_mm512_mul_epi32((__m512i)x, _mm512_set1_epi64(factor));
#elif defined(__AVX2__)
    return (Numbers)_mm256_mul_epi32((__m256i)x, _mm256_set1_epi64x(factor));
#else
    return x * factor;
#endif
}

/* The highest of `floor` and the numbers in the `wanted` lanes. */
ALWAYS_INLINE int highest(Numbers x, Lanes wanted, int floor) {
    x = choose_number(wanted, x, (Numbers){0} + floor);
#if defined(__AVX512F__)
    int64_t high = _mm512_reduce_max_epi64((__m512i)x);
#else
    int64_t high = x[0];
    for (int i = WORDS; i < VECTOR_WORDS; i += WORDS) high = x[i] > high ? x[i] : high;
#endif
    return high > floor ? (int)high : floor;
}

/* Bit WORDS * i is set if lane i is true. */
ALWAYS_INLINE unsigned true_lanes(Lanes truth) {
#if defined(__AVX512F__)
    unsigned bits = _mm512_movepi64_mask((__m512i)truth);
#elif defined(__AVX2__)
    unsigned bits = _mm256_movemask_pd((__m256d)truth);
#else
    unsigned bits = (truth[0] & 1) | (truth[1] & 2);
#endif
    return WORDS == 1 ? bits : bits & 0x55;
}

#endif
