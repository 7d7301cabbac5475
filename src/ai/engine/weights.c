#include "ai/engine/weights.h"

#include <stddef.h>

const char *const ROLE_NAMES[ROLES] = {"own", "other", "attack", "defend", "cross"};

static const char *const FEATURE_NAMES[FEATURES] = {
    [FAR] = "far",
    [ONE] = "one",
    [OPEN_ONE] = "open_one",
    [TWO] = "two",
    [OPEN_TWO] = "open_two",
    [WIDE_TWO] = "wide_two",
    [THREE] = "three",
    [OPEN_THREE] = "open_three",
    [WIDE_THREE] = "wide_three",
    [FOUR] = "four",
    [OPEN_FOUR] = "open_four",
    [FIVE] = "five",
    [PATTERNS + DOUBLE_THREE] = "double_three",
    [PATTERNS + FOUR_THREE] = "four_three",
    [PATTERNS + DOUBLE_FOUR] = "double_four",
    [FEATURE_CROSSING] = "crossing",
    [FEATURE_TURN] = "turn",
};

const char *feature_name(Role role, int feature) {
    if (role == ROLE_CROSS && feature >= PATTERNS) return NULL;
    if (role != ROLE_OWN && feature == FEATURE_TURN) return NULL;
    return FEATURE_NAMES[feature];
}

/* clang-format off */
const SearchWeights DEFAULT_SEARCH_WEIGHTS = {{
#include "w.inc"
}};
/* clang-format on */
