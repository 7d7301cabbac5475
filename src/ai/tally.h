/* The counts of a tournament, in memory that does not grow with the number of games.
 *
 * Within a pairing, games 2n and 2n+1 are a pair: one opening, played with each colour. A score is
 * in half points for the pairing's first player, who has X in the even games. */
#ifndef TICTACTOE_TALLY_H
#define TICTACTOE_TALLY_H

#include <stddef.h>
#include <stdint.h>

enum { TALLY_MAX_DISTINCT = 500000 };

typedef struct {
    uint64_t games[3];    /* by score */
    uint64_t pairs[5];    /* by the sum of both scores */
    uint64_t unpaired[3]; /* games whose twin has not come next */
    uint64_t repeats;     /* all but one game of each fixture that only ever had that game */
    uint64_t awaited;     /* index of the twin of the last game; 0 for none */
    uint32_t last_score;
    uint32_t first, second; /* players, from 0 */
} PairingCounts;

/* One pairing, opening and colour. */
typedef struct {
    uint32_t digest, count;
} Fixture;

typedef struct {
    size_t pairing_count;
    size_t fixtures_each; /* 0 when no fixture comes up twice */
    size_t slot_count, distinct;
    PairingCounts *pairings;
    uint64_t *slots; /* open-addressed digests of the distinct games */
    Fixture *fixtures;
} GameTally;

/* `games` is for each pairing; `openings` is at least 1. `tally_init` wants `tally_size` zeroed
 * bytes. */
size_t tally_size(size_t pairings, uint64_t games, size_t openings);
void tally_init(GameTally *tally, size_t pairings, uint64_t games, size_t openings);

static inline uint64_t digest_with(uint64_t digest, uint64_t value) {
    digest = (digest + value + 1) * 0x9e3779b97f4a7c15U;
    return digest ^ (digest >> 32);
}

static inline uint64_t digest_moves(const uint16_t *moves, int count) {
    uint64_t digest = 0;
    for (int i = 0; i < count; i++) digest = digest_with(digest, moves[i]);
    return digest;
}

/* `x_score` is X's, in half points. */
void tally_add(GameTally *tally, size_t pairing, uint64_t index, uint32_t x_score, uint64_t digest);

#endif
