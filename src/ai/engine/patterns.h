/* What a mark would make along one direction.
 *
 * The names are gomoku's, whatever the length of a line: a five is a complete line, a four is one
 * mark short, a three is two short, and so on. An open pattern can become an open four, which
 * has two ways to complete. A wide one is open, and can grow along three or more lines. */
#ifndef TICTACTOE_ENGINE_PATTERNS_H
#define TICTACTOE_ENGINE_PATTERNS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    DEAD, /* no line here can be completed */
    FAR,  /* five or more marks short */
    ONE,
    OPEN_ONE,
    TWO,
    OPEN_TWO,
    WIDE_TWO,
    THREE,
    OPEN_THREE,
    WIDE_THREE,
    FOUR,
    OPEN_FOUR,
    FIVE,
    PATTERNS
} Pattern;

/* What a mark would make in all directions together, weakest first. */
typedef enum {
    NO_THREAT,
    DOUBLE_THREE, /* two open threes */
    SINGLE_FOUR,
    FOUR_THREE,  /* a four and an open three */
    DOUBLE_FOUR, /* two fours, or an open one */
    COMPLETION,
    THREATS
} Threat;

/* A window is the `reach` cells on each side of a mark, as the digits of a number in base 3. */
enum { WINDOW_EMPTY, WINDOW_OWN, WINDOW_BLOCKED, WINDOW_BASE, MAX_REACH = 6 };

Pattern pattern_of_window(uint32_t window, int reach, int k, bool exact);

/* The pattern of a single line that is still `short_by` marks from complete. */
Pattern pattern_of_line(int short_by);

#endif
