#include "sandbox/heap.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Sizes round up to FINE_STEP as far as FINE_LIMIT, then to COARSE_STEP as far as SMALL_LIMIT. */
enum {
    SLAB_SIZE = 16 << 20,
    FINE_STEP = 16,
    FINE_LIMIT = 512,
    COARSE_STEP = 256,
    SMALL_LIMIT = 8192,
};

static size_t rounded(size_t size) {
    size_t step = size <= FINE_LIMIT ? FINE_STEP : COARSE_STEP;
    return (size + step - 1) & ~(step - 1);
}

static void **vacancies(Heap *heap, size_t size) {
    size = rounded(size);
    size_t fine = size <= FINE_LIMIT ? size : FINE_LIMIT;
    return &heap->now.vacant[fine / FINE_STEP + (size - fine) / COARSE_STEP];
}

static bool in_slab(const Heap *heap, const void *block) {
    return (uintptr_t)block - (uintptr_t)heap->slab < SLAB_SIZE;
}

static void *resize_loose(Heap *heap, void *block, size_t size) {
    LooseBlock *header = realloc(block ? (LooseBlock *)block - 1 : NULL, sizeof *header + size);
    if (!header) return NULL;
    if (!block) *header = (LooseBlock){.previous = &heap->loose, .next = heap->loose.next};
    header->previous->next = header->next->previous = header;
    return header + 1;
}

static void *take(Heap *heap, size_t size) {
    if (size <= SMALL_LIMIT) {
        void **list = vacancies(heap, size), *block = *list;
        if (block) {
            *list = *(void **)block;
            return block;
        }
    }
    if ((size <= SMALL_LIMIT || !heap->snapshot) && rounded(size) <= SLAB_SIZE - heap->now.top) {
        void *block = heap->slab + heap->now.top;
        heap->now.top += rounded(size);
        return block;
    }
    return heap->snapshot ? resize_loose(heap, NULL, size) : NULL;
}

static void give_back(Heap *heap, void *block, size_t size) {
    if (!in_slab(heap, block)) {
        LooseBlock *header = (LooseBlock *)block - 1;
        header->previous->next = header->next;
        header->next->previous = header->previous;
        free(header);
    } else if (size <= SMALL_LIMIT) {
        void **list = vacancies(heap, size);
        *(void **)block = *list;
        *list = block;
    }
}

static void *resize(Heap *heap, void *block, size_t old_size, size_t size) {
    if (!in_slab(heap, block)) return resize_loose(heap, block, size);
    if (rounded(size) == rounded(old_size)) return block;
    void *moved = take(heap, size);
    if (moved) {
        memcpy(moved, block, size < old_size ? size : old_size);
        give_back(heap, block, old_size);
    }
    return moved;
}

void *heap_allocate(void *data, void *block, size_t old_size, size_t size) {
    Heap *heap = data;
    if (!block) old_size = 0; /* Lua passes a type tag there */
    size_t others = heap->now.used - old_size;
    void *result = NULL;
    if (size == 0) {
        if (block) give_back(heap, block, old_size);
    } else {
        if (size > old_size && (size > heap->limit || others > heap->limit - size)) return NULL;
        result = block ? resize(heap, block, old_size, size) : take(heap, size);
        if (!result) return NULL;
    }
    heap->now.used = others + size;
    return result;
}

static void free_loose(Heap *heap) {
    for (LooseBlock *header = heap->loose.next, *next; header != &heap->loose; header = next) {
        next = header->next;
        free(header);
    }
    heap->loose.previous = heap->loose.next = &heap->loose;
}

bool heap_open(Heap *heap) {
    *heap = (Heap){
        .slab = malloc(SLAB_SIZE), .loose = {&heap->loose, &heap->loose}, .limit = SLAB_SIZE};
    return heap->slab != NULL;
}

void heap_close(Heap *heap) {
    if (!heap->slab) return;
    free_loose(heap);
    free(heap->slab);
    free(heap->snapshot);
    heap->slab = heap->snapshot = NULL;
}

bool heap_snapshot(Heap *heap) {
    heap->snapshot = malloc(heap->now.top);
    if (!heap->snapshot) return false;
    memcpy(heap->snapshot, heap->slab, heap->now.top);
    /* With no holes to fill, new objects lie in the order they were made, in every process. */
    heap->now = heap->at_snapshot = (HeapLedger){.top = heap->now.top, .used = heap->now.used};
    return true;
}

void heap_restore(Heap *heap) {
    free_loose(heap);
    heap->now = heap->at_snapshot;
    memcpy(heap->slab, heap->snapshot, heap->now.top);
}
