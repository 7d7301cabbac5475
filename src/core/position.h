/* Positions apart from their history: setting one up, and naming one. */
#ifndef TICTACTOE_POSITION_H
#define TICTACTOE_POSITION_H

#include "core/game.h"

typedef enum {
    POSITION_OK,
    POSITION_WRONG_COUNTS,
    POSITION_FLOATING,
    POSITION_PLAYED_ON, /* play went on after a line was complete */
} PositionFault;

/* Gives a started game these marks, which must not overlap. With POSITION_FLOATING, `cell` is the
 * mark that floats. */
PositionFault position_set_up(Game *game, const Set marks[2], int *cell);

/* Writes 'X', 'O' or '.' for each cell. */
void position_letters(const Game *game, char *letters);

/* Writes the letters of the image that sorts first, and returns the map that makes it. */
const uint16_t *position_canonical(const Game *game, char *letters);

#endif
