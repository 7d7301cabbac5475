/* Rules: a list of lines, with the indexes that make them quick to use. Immutable once built, and
 * all in one block of the caller's memory. */
#ifndef TICTACTOE_RULES_H
#define TICTACTOE_RULES_H

#include <stddef.h>

#include "core/cpu.h"
#include "core/set.h"

enum { MAX_LINES = 16384, MAX_LINE_CELLS = 1 << 19, MAX_DIRECTIONS = 13, MAX_SYMMETRIES = 48 };

typedef enum { SIDE_X, SIDE_O } Side;

static inline Side opponent(Side side) {
    return side ^ 1;
}

/* What a user chooses. A grid's cell is x + width * (y + height * layer), with y = 0 on top, so
 * under gravity the cell above c is c - width. Custom lines have k = 0 and lie in one row. */
typedef struct {
    int width, height, layers, k;
    bool gravity, misere, exact;
    Side first;
} Shape;

/* Lines end to end: line i has lengths[i] cells. */
typedef struct {
    int count;
    const uint16_t *lengths, *cells;
} LineList;

typedef struct {
    const uint16_t *cells; /* on a grid, ascending and in order along the line */
    const Word *set;
    uint16_t length;
    uint8_t first_word, end_word; /* the set is empty outside this range */
    int16_t fences[2]; /* under `exact`, the cells just past each end; otherwise NO_CELL */
} Line;

/* A line through a cell. Its bits in one word rule out nearly every subset test. */
typedef struct {
    Word probe;
    uint16_t word, line;
} Crossing;

/* A small counter for each line, packed into words: adding steps[cell] counts a mark on all its
 * lines at once, and a counter's top bit lights when its line is complete. */
enum { TALLY_CHUNK = 4, MAX_TALLY_CHUNKS = 4, MAX_TALLY_WORDS = TALLY_CHUNK * MAX_TALLY_CHUNKS };
typedef struct {
    int chunks; /* 1, 2 or 4 groups of TALLY_CHUNK words; 0 when these rules have no tally */
    Word start[MAX_TALLY_WORDS], complete[MAX_TALLY_WORDS];
    const Word *steps;
} Tally;

/* Each row, column and diagonal as one 32-bit word; a cell is one bit of a ray in each direction.
 * Directions come in groups of four, padded with ray 0 and no bit. */
enum { RAY_GROUP = 4, MAX_RAY_LENGTH = 32, MAX_RAYS = 4096 };
typedef struct {
    uint32_t bits[RAY_GROUP];
    uint16_t rays[RAY_GROUP];
} RaySlots;
typedef struct {
    int groups; /* slots for each cell; 0 when these rules have no rays */
    int count;
    const RaySlots *slots;
} Rays;

typedef struct {
    Shape shape;
    CpuLevel cpu;
    int cells, words;
    Set all;
    int line_count, shortest_line, longest_line;
    const Line *lines;
    const Crossing *crossings;      /* by cell, then by line */
    const uint32_t *first_crossing; /* cells + 1 entries */
    int symmetry_count;             /* the first is the identity */
    const uint16_t *symmetries;     /* where symmetry s sends cell c: [s * cells + c] */
    Tally tally;
    Rays rays;
} Rules;

/* The bytes that rules_build needs, or 0 if there would be no line. `custom` is NULL for a grid.
 * The caller has checked the limits above. */
size_t rules_size(const Shape *shape, const LineList *custom);
void rules_build(Rules *block, const Shape *shape, const LineList *custom);

static inline bool rules_are_grid(const Rules *rules) {
    return rules->shape.k > 0;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name to declare */
#define FOR_EACH_LINE(line, rules)                                                                 \
    for (const Line *line = (rules)->lines, *line##_end = line + (rules)->line_count;              \
         line < line##_end; line++)

#define FOR_EACH_CROSSING(crossing, rules, cell)                                                   \
    for (const Crossing *                                                                          \
             crossing = (rules)->crossings + (rules)->first_crossing[cell],                        \
            *crossing##_end = (rules)->crossings + (rules)->first_crossing[(cell) + 1];            \
         crossing < crossing##_end; crossing++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* How many of `marks` lie on the line. Pass a constant `words` of 1 to drop the loop. */
ALWAYS_INLINE int line_count(const Line *line, const Word *marks, int words) {
    if (words == 1) return word_count(line->set[0] & marks[0]);
    int count = 0;
    for (int i = line->first_word; i < line->end_word; i++)
        count += word_count(line->set[i] & marks[i]);
    return count;
}

/* Whether one of `marks` would make the line part of a run too long to count. */
static inline bool line_is_overrun(const Line *line, const Word *marks) {
    return (line->fences[0] != NO_CELL && set_has(marks, line->fences[0])) ||
           (line->fences[1] != NO_CELL && set_has(marks, line->fences[1]));
}

/* The definition of a win. */
static inline bool line_is_complete(const Line *line, const Word *marks) {
    int from = line->first_word;
    return set_is_subset(line->set + from, marks + from, line->end_word - from) &&
           !line_is_overrun(line, marks);
}

/* Whether `marks`, which include `cell`, complete a line through it. */
static inline bool rules_line_through(const Rules *rules, const Word *marks, int cell) {
    FOR_EACH_CROSSING (crossing, rules, cell) {
        if (UNLIKELY((crossing->probe & ~marks[crossing->word]) == 0) &&
            line_is_complete(&rules->lines[crossing->line], marks))
            return true;
    }
    return false;
}

#endif
