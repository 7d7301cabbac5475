/* A game as a line of a tournament's file. */
#ifndef TICTACTOE_RECORD_H
#define TICTACTOE_RECORD_H

#include "binding/binding.h"

enum { NO_OPENING = -1 };

typedef struct {
    uint64_t number;
    const char *x, *o; /* as JSON strings */
    const char *result, *reason;
    int opening; /* how many of the moves were given */
    int plies;
    const uint16_t *moves;
    const char *more; /* further fields, each after a comma */
} Record;

/* Adds the line, with its end. */
void add_record(luaL_Buffer *lines, const Record *record);

#endif
