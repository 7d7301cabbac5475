#include "ai/table.h"

#include <string.h>
#include <sys/mman.h>

enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20, MAX_BUCKETS = 1 << 28 };

static size_t bucket_bytes(int words) {
    return sizeof(TableWord) * TABLE_WAYS * (size_t)words;
}

static size_t padding(const void *address, size_t alignment) {
    return -(uintptr_t)address & (alignment - 1);
}

/* Probes are scattered, so with small pages nearly each one would also miss the TLB. */
static void ask_for_huge_pages(char *memory, size_t bytes) {
#ifdef MADV_HUGEPAGE
    size_t skipped = padding(memory, HUGE_PAGE);
    if (bytes >= skipped + HUGE_PAGE)
        madvise(memory + skipped, (bytes - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#else
    (void)memory, (void)bytes;
#endif
}

void table_init(Table *table, void *memory, size_t bytes, int words) {
    size_t buckets = (bytes - CACHE_LINE) / bucket_bytes(words);
    table->start = (TableWord *)((char *)memory + padding(memory, CACHE_LINE));
    table->buckets = buckets < MAX_BUCKETS ? buckets : MAX_BUCKETS;
    table->words = words;
    ask_for_huge_pages(memory, bytes);
    table_clear(table);
}

void table_clear(Table *table) {
    memset((void *)table->start, 0, table->buckets * bucket_bytes(table->words));
}

uint64_t table_copy(Table *to, const Table *from) {
    const int words = from->words;
    const TableWord *end = from->start + table_capacity(from) * (uint64_t)words;
    uint64_t count = 0;
    for (const TableWord *entry = from->start; entry < end; entry += words) {
        uint64_t head = table_load(entry);
        if (!head) continue;
        TableWord *place = table_place(to, head, 0, words);
        count += table_load(place) == 0;
        for (int i = 0; i < words; i++) table_save(place + i, table_load(entry + i));
    }
    return count;
}
