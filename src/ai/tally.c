#include "ai/tally.h"

#define VARIED UINT32_MAX

static GameTally layout(size_t pairings, uint64_t games, size_t openings) {
    GameTally tally = {.pairing_count = pairings,
                       .fixtures_each = games > 2 * openings ? 2 * openings : 0,
                       .slot_count = 2};
    while (tally.slot_count / 2 < TALLY_MAX_DISTINCT && tally.slot_count / 2 < pairings * games)
        tally.slot_count *= 2;
    return tally;
}

size_t tally_size(size_t pairings, uint64_t games, size_t openings) {
    GameTally tally = layout(pairings, games, openings);
    return sizeof tally + tally.slot_count * sizeof *tally.slots +
           pairings * (sizeof(PairingCounts) + tally.fixtures_each * sizeof(Fixture));
}

void tally_init(GameTally *tally, size_t pairings, uint64_t games, size_t openings) {
    *tally = layout(pairings, games, openings);
    tally->pairings = (PairingCounts *)(tally + 1);
    tally->slots = (uint64_t *)(tally->pairings + pairings);
    tally->fixtures = (Fixture *)(tally->slots + tally->slot_count);
}

static void count_score(PairingCounts *counts, uint64_t index, uint32_t score) {
    counts->games[score]++;
    if (index % 2 == 1 && index == counts->awaited) {
        counts->unpaired[counts->last_score]--;
        counts->pairs[counts->last_score + score]++;
    } else {
        counts->unpaired[score]++;
    }
    counts->awaited = index % 2 == 0 ? index + 1 : 0;
    counts->last_score = score;
}

static void count_repeat(PairingCounts *counts, Fixture *fixture, uint32_t digest) {
    if (fixture->count == VARIED) return;
    if (fixture->count == 0) {
        *fixture = (Fixture){.digest = digest, .count = 1};
    } else if (fixture->digest == digest) {
        fixture->count++;
        counts->repeats++;
    } else {
        counts->repeats -= fixture->count - 1;
        fixture->count = VARIED;
    }
}

static void count_distinct(GameTally *tally, uint64_t digest) {
    if (tally->distinct == TALLY_MAX_DISTINCT) return;
    size_t mask = tally->slot_count - 1, slot = (size_t)(digest >> 8) & mask;
    digest |= 1; /* 0 marks a free slot */
    while (tally->slots[slot] && tally->slots[slot] != digest) slot = (slot + 1) & mask;
    if (tally->slots[slot] || tally->distinct == mask) return;
    tally->slots[slot] = digest;
    tally->distinct++;
}

void tally_add(GameTally *tally, size_t pairing, uint64_t index, uint32_t x_score,
               uint64_t digest) {
    PairingCounts *counts = &tally->pairings[pairing];
    uint64_t x = index % 2 ? counts->second : counts->first,
             o = index % 2 ? counts->first : counts->second;
    digest = digest_with(digest_with(digest, x << 32 | o), x_score);
    count_score(counts, index, index % 2 ? 2 - x_score : x_score);
    if (tally->fixtures_each)
        count_repeat(
            counts, &tally->fixtures[pairing * tally->fixtures_each + index % tally->fixtures_each],
            (uint32_t)digest);
    count_distinct(tally, digest);
}
