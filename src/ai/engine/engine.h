/* The `search` bot: ever deeper searches, until the budget ends or the answer is certain. */
#ifndef TICTACTOE_ENGINE_H
#define TICTACTOE_ENGINE_H

#include "ai/engine/search.h"
#include "ai/thinker.h"

typedef struct {
    SearchWeights weights;
    double skill;   /* 0 to 1 */
    int depth;      /* the most plies, up to MAX_PLY */
    uint64_t nodes; /* the budget of a move, which sizes the table */
    double seconds;
    size_t memory; /* the most bytes for tables */
} EngineOptions;

typedef struct Engine Engine;

size_t engine_size(const Rules *rules, const EngineOptions *options);

/* `block` is aligned to CARVER_ALIGNMENT. */
Engine *engine_start(void *block, const Rules *rules, const EngineOptions *options);

/* With no limit but time, the table is kept from one move to the next. */
Choose engine_choose;

#endif
