/* The transposition table: storage, replacement and growth, in memory that the caller provides.
 *
 * An entry is `words` 64-bit words. The first is its head:
 *
 *     63                         payload_bits             4         0
 *     | check: the top of the hash | the user's own bits    | worth   |
 *
 * The check picks the bucket, so entries can move to a larger table without their positions.
 * Worth, 1 to 15, is how dearly the entry was bought: a full bucket gives up its cheapest.
 *
 * A one-word entry is read and written whole, so threads may share it as it is. It proves a hit
 * when the check is a bijection of the position. A wide entry carries its position in the words
 * after the head, and the lowest of the user's bits is the lock that guards them.
 *
 * `words` and `payload_bits` are arguments so that callers' constants fold. */
#ifndef TICTACTOE_AI_TABLE_H
#define TICTACTOE_AI_TABLE_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { TABLE_WAYS = 4, TABLE_WORTH_BITS = 4, TABLE_WORTH_MAX = 15, TABLE_LOCK = 1 << 4 };

typedef _Atomic uint64_t TableWord;

typedef struct Table {
    TableWord *start;
    uint64_t buckets;
    int words; /* in each entry */
} Table;

/* Lays an empty table over `memory`, which needs no alignment and stays the caller's. */
void table_init(Table *table, void *memory, size_t bytes, int words);

void table_clear(Table *table);

/* Copies every entry into an empty table that is no smaller, and returns how many there are. */
uint64_t table_copy(Table *to, const Table *from);

static inline uint64_t table_capacity(const Table *table) {
    return table->buckets * TABLE_WAYS;
}

static inline uint64_t table_load(const TableWord *word) {
    return atomic_load_explicit(word, memory_order_relaxed);
}

static inline void table_save(TableWord *word, uint64_t value) {
    atomic_store_explicit(word, value, memory_order_relaxed);
}

/* Uses the top 28 bits of `hash`. */
static inline TableWord *table_bucket(const Table *table, uint64_t hash, int words) {
    return table->start + (((hash >> 36) * table->buckets) >> 28) * TABLE_WAYS * (uint64_t)words;
}

static inline void table_prefetch(const Table *table, uint64_t hash, int words) {
    const TableWord *bucket = table_bucket(table, hash, words);
    __builtin_prefetch((const void *)bucket);
    if (words > 2) __builtin_prefetch((const void *)(bucket + (ptrdiff_t)(TABLE_WAYS - 1) * words));
}

/* The head of the one-word entry whose check is that of `hash`, or 0. */
static inline uint64_t table_get(const Table *table, uint64_t hash, int payload_bits) {
    const TableWord *bucket = table_bucket(table, hash, 1);
    uint64_t found = 0;
    for (int way = TABLE_WAYS - 1; way >= 0; way--) {
        uint64_t head = table_load(bucket + way);
        found = (head ^ hash) >> payload_bits ? found : head;
    }
    return found;
}

/* The entry that `hash` should overwrite: the one with its check, or else the cheapest. */
static inline TableWord *table_place(const Table *table, uint64_t hash, int payload_bits,
                                     int words) {
    TableWord *bucket = table_bucket(table, hash, words);
    unsigned cheapest = ~0U;
    for (unsigned way = 0; way < TABLE_WAYS; way++) {
        uint64_t head = table_load(bucket + (size_t)way * words);
        unsigned price = (head ^ hash) >> payload_bits ? (unsigned)(head & TABLE_WORTH_MAX) + 1 : 0;
        price = price * TABLE_WAYS + way;
        cheapest = price < cheapest ? price : cheapest;
    }
    return bucket + (size_t)(cheapest % TABLE_WAYS) * words;
}

static inline uint64_t table_head(uint64_t hash, uint64_t payload, int payload_bits) {
    return (hash >> payload_bits << payload_bits) | payload;
}

/* Stores a one-word entry, and returns whether it took an empty place. */
static inline bool table_put(Table *table, uint64_t hash, uint64_t payload, int payload_bits) {
    TableWord *entry = table_place(table, hash, payload_bits, 1);
    bool was_empty = table_load(entry) == 0;
    table_save(entry, table_head(hash, payload, payload_bits));
    return was_empty;
}

/* Nobody waits for a lock: a busy entry is a miss, or a store forgone. */
static inline bool table_lock(TableWord *entry, uint64_t head) {
    return !(head & TABLE_LOCK) &&
           atomic_compare_exchange_strong_explicit(entry, &head, head | TABLE_LOCK,
                                                   memory_order_acquire, memory_order_relaxed);
}

/* The head of the wide entry whose body begins with the `key_words` of `body`, or 0. A hit copies
 * the rest of the entry into the rest of `body`. `shared` is whether other threads are at work. */
static inline uint64_t table_get_wide(const Table *table, uint64_t hash, int payload_bits,
                                      int words, uint64_t *body, int key_words, bool shared) {
    TableWord *entry = table_bucket(table, hash, words);
    for (int way = 0; way < TABLE_WAYS; way++, entry += words) {
        uint64_t head = table_load(entry);
        if ((head ^ hash) >> payload_bits) continue;
        if (shared && !table_lock(entry, head)) return 0;
        uint64_t difference = 0;
        for (int i = 0; i < key_words; i++) difference |= table_load(entry + 1 + i) ^ body[i];
        if (!difference)
            for (int i = key_words; i < words - 1; i++) body[i] = table_load(entry + 1 + i);
        if (shared) atomic_store_explicit(entry, head, memory_order_release);
        return difference ? 0 : head;
    }
    return 0;
}

/* Stores a wide entry, and returns whether it took an empty place. */
static inline bool table_put_wide(Table *table, uint64_t hash, uint64_t payload, int payload_bits,
                                  int words, const uint64_t *body, bool shared) {
    TableWord *entry = table_place(table, hash, payload_bits, words);
    uint64_t old = table_load(entry);
    if (shared && !table_lock(entry, old)) return false;
    for (int i = 0; i < words - 1; i++) table_save(entry + 1 + i, body[i]);
    atomic_store_explicit(entry, table_head(hash, payload, payload_bits), memory_order_release);
    return old == 0;
}

#endif
