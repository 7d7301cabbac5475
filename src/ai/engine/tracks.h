/* The rules as the engine sees them: tracks of slots, each slot a cell in one direction.
 *
 * On a grid, a track is a whole row, column or diagonal, and a slot's code is the window of cells
 * around it. Custom lines, and lines too long for a table of windows, are each a track of their
 * own, and the code is how many marks the line would still lack. Either way a mark adds fixed
 * steps to a run of codes, and a table turns a code into a pattern.
 *
 * A slot has a code for each side: X's in the low half of a word, O's in the high half. */
#ifndef TICTACTOE_ENGINE_TRACKS_H
#define TICTACTOE_ENGINE_TRACKS_H

#include "ai/carver.h"
#include "ai/engine/patterns.h"
#include "core/rules.h"

/* Added to a code, this puts it past the table, where every pattern is DEAD. */
enum { CODE_SHUT = 1 << 24 };

/* Codes and steps have this many to spare at their end. */
enum { WINDOW_LANES = 16 };

/* A table entry that nobody has needed yet. */
enum { UNKNOWN_PATTERN = 255 };

static inline uint64_t code_for(Side side, uint32_t code) {
    return (uint64_t)code << 32 * side;
}

/* The slots of one track that a mark on a cell changes. */
typedef struct {
    uint32_t first, own; /* slots: the run's first, and the cell's own */
    uint16_t length;
    uint16_t steps; /* where the run's steps begin */
} Span;

typedef struct {
    uint32_t first;
    uint16_t length;
    uint8_t slant; /* how many axes it moves along: 1 for a row, 2 or 3 for a diagonal */
} Track;

typedef struct {
    const Rules *rules;
    bool windowed;
    int reach;
    int count, slot_count, span_count;
    int slots_a_mark; /* how many a mark changes, roughly */
    Track *list;
    uint16_t *cells;      /* by slot */
    uint32_t *start;      /* by slot: the code on an empty board */
    Span *spans;          /* by cell */
    uint32_t *first_span; /* cells + 1 entries */
    uint64_t *steps[2];   /* by the side that marks */
    Word *neighbours;     /* for each cell, the set of those in line with it */
    uint32_t last_code;   /* this and every higher code is DEAD */
    uint8_t *patterns;    /* by code; windows are filled in when first met */
} Tracks;

/* Fills in the numbers and places the arrays. */
void tracks_plan(Tracks *tracks, const Rules *rules, Carver *carver);
void tracks_build(Tracks *tracks);

/* The pattern of a code, worked out first if the table lacks it. */
Pattern tracks_learn(const Tracks *tracks, uint32_t code);

/* NOLINTBEGIN(bugprone-macro-parentheses): `span` is a name to declare */
#define FOR_EACH_SPAN(span, tracks, cell)                                                          \
    for (const Span *span = (tracks)->spans + (tracks)->first_span[cell],                          \
                    *span##_end = (tracks)->spans + (tracks)->first_span[(cell) + 1];              \
         span < span##_end; span++)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
