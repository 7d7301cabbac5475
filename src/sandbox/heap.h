/* The allocator of a bot's Lua state. It caps the state's memory, and can put the whole state
 * back as it was at a snapshot: one memcpy, where closing it and building another takes a hundred
 * times as long and would run the bot's finalizers. */
#ifndef TICTACTOE_HEAP_H
#define TICTACTOE_HEAP_H

#include <stdbool.h>
#include <stddef.h>

enum { HEAP_SIZE_CLASSES = 64 };

/* The header of a block that came from malloc. */
typedef struct LooseBlock {
    struct LooseBlock *previous, *next;
} LooseBlock;

typedef struct {
    size_t top;  /* slab bytes handed out so far */
    size_t used; /* bytes that Lua holds, in the slab or loose */
    void *vacant[HEAP_SIZE_CLASSES];
} HeapLedger;

typedef struct {
    char *slab; /* everything made before the snapshot, and small blocks after it */
    char *snapshot;
    HeapLedger now, at_snapshot;
    LooseBlock loose; /* head of a ring */
    size_t limit;     /* on `now.used` */
} Heap;

bool heap_open(Heap *heap);
void heap_close(Heap *heap);
bool heap_snapshot(Heap *heap);
void heap_restore(Heap *heap);

/* A lua_Alloc over a Heap. */
void *heap_allocate(void *heap, void *block, size_t old_size, size_t size);

#endif
