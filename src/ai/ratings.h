/* Elo ratings for a whole field, by maximum likelihood, with 95% margins. */
#ifndef TICTACTOE_RATINGS_H
#define TICTACTOE_RATINGS_H

#include <stdbool.h>

#include "ai/tally.h"

/* How many doubles of scratch space `ratings_fit` wants. */
static inline size_t ratings_scratch(size_t players, size_t pairings) {
    return players * (players + 1) + pairings;
}

/* Fills `elo`, which averages 0, and `margin`, each with one value a player. */
void ratings_fit(const GameTally *tally, size_t players, bool discount_repeats, double *scratch,
                 double *elo, double *margin);

#endif
