/* What patterns are worth to the search. A bot's option `<role>_<feature>` sets one weight, and
 * docs/opponents.md explains each. */
#ifndef TICTACTOE_ENGINE_WEIGHTS_H
#define TICTACTOE_ENGINE_WEIGHTS_H

#include "ai/engine/patterns.h"
#include "core/rules.h"

typedef enum {
    ROLE_OWN,    /* in a position's score, for the side to move */
    ROLE_OTHER,  /* in a position's score, against it */
    ROLE_ATTACK, /* in the order of moves, for making the pattern */
    ROLE_DEFEND, /* in the order of moves, for taking it from the opponent */
    ROLE_CROSS,  /* towards the square that rewards patterns for sharing a cell */
    ROLES
} Role;

/* The features are the patterns, then the threats, then these. */
#define THREAT(threat) (PATTERNS + (threat))
enum { FEATURE_CROSSING = PATTERNS + THREATS, FEATURE_TURN, FEATURE_TIMELY, FEATURES };

enum { MAX_WEIGHT = 4000, CROSSING_SCALE = 1024, SCORE_SCALE = 4 };

typedef struct {
    int32_t of[FEATURES][ROLES];
} SearchWeights;

/* Under misère a line is a burden whoever is to move, so both sides count alike. */
static inline Role own_role(bool misere) {
    return misere ? ROLE_OTHER : ROLE_OWN;
}

const SearchWeights *default_search_weights(const Shape *shape);

extern const char *const ROLE_NAMES[ROLES];

/* NULL where the role has no weight for the feature. */
const char *feature_name(Role role, int feature);

#endif
