/* Cuts arrays from one block. With no block it only measures, so one function can do both. */
#ifndef TICTACTOE_CARVER_H
#define TICTACTOE_CARVER_H

#include <stddef.h>

enum { CARVER_ALIGNMENT = 64 };

typedef struct {
    char *block; /* aligned, or NULL */
    size_t used;
} Carver;

static inline void *carve(Carver *carver, size_t count, size_t each) {
    size_t offset = carver->used;
    carver->used += (count * each + CARVER_ALIGNMENT - 1) / CARVER_ALIGNMENT * CARVER_ALIGNMENT;
    return carver->block ? carver->block + offset : NULL;
}

#endif
