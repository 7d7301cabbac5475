/* The two win tests that stand in for the subset test in playouts, and the rules each is sound
 * for. Rules get the tally if it fits, else rays if they fit, else neither. */
#ifndef TICTACTOE_SHORTCUTS_H
#define TICTACTOE_SHORTCUTS_H

#include "core/rules.h"

/* Sets tally.chunks and rays.groups from the shape and the line counts. */
void shortcuts_choose(Rules *rules);

/* Each takes zeroed memory with an entry for each cell and each tally word or ray group. */
void tally_build(Rules *rules, Word *steps);
void rays_build(Rules *rules, RaySlots *slots);

#endif
