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
    [THREAT(DOUBLE_THREE)] = "double_three",
    [THREAT(FOUR_THREE)] = "four_three",
    [THREAT(DOUBLE_FOUR)] = "double_four",
    [THREAT(COMPLETION)] = "completion",
    [FEATURE_TIMELY] = "timely",
    [FEATURE_CROSSING] = "crossing",
    [FEATURE_TURN] = "turn",
};

const char *feature_name(Role role, int feature) {
    if (role == ROLE_CROSS && feature >= PATTERNS) return NULL;
    if (role != ROLE_OWN && feature == FEATURE_TURN) return NULL;
    if (role > ROLE_OTHER && (feature == FEATURE_TIMELY || feature == THREAT(COMPLETION)))
        return NULL;
    return FEATURE_NAMES[feature];
}

/* clang-format off */
/* Tuned on gomoku. */
static const SearchWeights PLAIN = {{
    /*                            own   other  attack  defend   cross */
    [FAR]                  = {     1,      1,      1,      1,      0},
    [ONE]                  = {     1,      1,      2,      1,      0},
    [OPEN_ONE]             = {     2,      2,      4,      0,      5},
    [TWO]                  = {     3,      2,      9,      5,      4},
    [OPEN_TWO]             = {     4,      5,     62,     40,      7},
    [WIDE_TWO]             = {     7,      7,    105,     66,      8},
    [THREE]                = {    14,     12,     70,     60,      8},
    [OPEN_THREE]           = {    40,     30,    136,    107,     21},
    [WIDE_THREE]           = {    36,     22,    175,    169,     22},
    [FOUR]                 = {    70,     60,    167,    139,     21},
    [OPEN_FOUR]            = {    60,     90,    900,    294,     25},
    [FIVE]                 = {   200,    200,   2000,   1000,     18},
    [THREAT(DOUBLE_THREE)] = {    10,      3,     12,      0,      0},
    [THREAT(FOUR_THREE)]   = {    16,    150,     30,     25,      0},
    [THREAT(DOUBLE_FOUR)]  = {   300,    110,    900,     38,      0},
    [FEATURE_CROSSING]     = {    20,     18,    123,    110,      0},
    [FEATURE_TURN]         = {    56,      0,      0,      0,      0},
}};

/* Tuned on 9,7,4,gravity. */
static const SearchWeights GRAVITY = {{
    /*                            own   other  attack  defend   cross */
    [FAR]                  = {     1,      1,      1,      3,      0},
    [ONE]                  = {    -1,      2,      6,      3,      0},
    [OPEN_ONE]             = {     1,      3,      7,      4,      0},
    [TWO]                  = {     5,      1,      7,      5,      0},
    [OPEN_TWO]             = {     3,      4,     24,     22,      0},
    [WIDE_TWO]             = {     6,      5,     22,     25,      0},
    [THREE]                = {    13,     11,     37,     27,      0},
    [OPEN_THREE]           = {     9,     12,     56,     46,      0},
    [WIDE_THREE]           = {    16,     19,     93,     61,      0},
    [FOUR]                 = {    39,     45,    132,     98,      0},
    [OPEN_FOUR]            = {    44,     41,    280,    189,      0},
    [FIVE]                 = {    17,     19,   1739,   1128,      0},
    [THREAT(COMPLETION)]   = {   222,    164,      0,      0,      0},
    [FEATURE_TURN]         = {    41,      0,      0,      0,      0},
    [FEATURE_TIMELY]       = {   175,    203,      0,      0,      0},
}};

/* Tuned on 6,6,4,misere. */
static const SearchWeights MISERE = {{
    /*                            own   other  attack  defend   cross */
    [FAR]                  = {     0,      0,      2,      1,      0},
    [ONE]                  = {     0,      0,      2,      0,      0},
    [OPEN_ONE]             = {     0,      1,      4,      2,      0},
    [TWO]                  = {     0,      4,      7,      5,      0},
    [OPEN_TWO]             = {     0,      4,     26,     16,      0},
    [WIDE_TWO]             = {     0,      6,     28,     25,      0},
    [THREE]                = {     0,     12,     31,     24,      0},
    [OPEN_THREE]           = {     0,     23,     68,     47,      0},
    [WIDE_THREE]           = {     0,     25,     94,     57,      0},
    [FOUR]                 = {     0,     47,    154,     94,      0},
    [OPEN_FOUR]            = {     0,     98,    168,    140,      0},
    [FIVE]                 = {     0,     28,   1543,    452,      0},
    [THREAT(COMPLETION)]   = {     0,    342,      0,      0,      0},
}};
/* clang-format on */

const SearchWeights *default_search_weights(const Shape *shape) {
    return shape->misere ? &MISERE : shape->gravity ? &GRAVITY : &PLAIN;
}
