/* Seeded random numbers, the same on every processor. */
#ifndef TICTACTOE_RANDOM_H
#define TICTACTOE_RANDOM_H

#include "core/set.h"

typedef struct {
    uint64_t state;
} Random;

/* A seed that follows from two others (the SplitMix64 finaliser); also a hash of them. */
static inline uint64_t random_mix(uint64_t seed, uint64_t salt) {
    uint64_t bits =
        (seed ^ seed >> 31) * 0xd6e8feb86659fd93ULL + (salt + 1) * 0x9e3779b97f4a7c15ULL;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9ULL;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebULL;
    return bits ^ bits >> 31;
}

/* Seeds that Lua sees stay below 2^53, where a double still holds them exactly. */
#define SEED_MAX ((1LL << 53) - 1)

static inline uint64_t random_seed(uint64_t seed, uint64_t salt) {
    return random_mix(seed, salt) & SEED_MAX;
}

static inline Random random_from(uint64_t seed) {
    return (Random){random_mix(seed, 0)};
}

/* The wyrand generator: the only dependency from one call to the next is an addition. */
static inline uint64_t random_next(Random *random) {
    random->state += 0xa0761d6478bd642fULL;
    __uint128_t product = (__uint128_t)random->state * (random->state ^ 0xe7037ed1a0b428dbULL);
    return (uint64_t)(product >> 64) ^ (uint64_t)product;
}

/* 0 to n - 1; the bias is below n / 2^64. */
static inline int random_below(Random *random, int n) {
    return (int)((__uint128_t)random_next(random) * (unsigned)n >> 64);
}

/* The set must not be empty. */
static inline int random_member(Random *random, const Word *set, int words) {
    return set_select(set, words, random_below(random, set_count(set, words)));
}

#endif
