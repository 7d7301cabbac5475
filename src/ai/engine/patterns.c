#include "ai/engine/patterns.h"

#include "core/set.h"

enum { CLOSED, OPEN, WIDE, BREADTHS, FARTHEST = 5 };

static Pattern pattern_of(int short_by, int breadth) {
    static const uint8_t patterns[FARTHEST + 1][BREADTHS] = {
        {FIVE, FIVE, FIVE},        {FOUR, OPEN_FOUR, OPEN_FOUR}, {THREE, OPEN_THREE, WIDE_THREE},
        {TWO, OPEN_TWO, WIDE_TWO}, {ONE, OPEN_ONE, OPEN_ONE},    {FAR, FAR, FAR},
    };
    return patterns[short_by < FARTHEST ? short_by : FARTHEST][breadth];
}

Pattern pattern_of_line(int short_by) {
    return pattern_of(short_by, CLOSED);
}

/* Two lines that lack the same cells but for one each end as an open four. */
static int breadth_of(const Word *gaps, int lines) {
    for (int i = 0; i < lines; i++)
        for (int j = 0; j < i; j++)
            if (word_count(gaps[i] ^ gaps[j]) == 2) return lines > 2 ? WIDE : OPEN;
    return CLOSED;
}

Pattern pattern_of_window(uint32_t window, int reach, int k, bool exact) {
    Word own = 1ULL << reach, blocked = 0;
    for (int at = 0; at <= 2 * reach; at++) {
        if (at == reach) continue;
        own |= (Word)(window % WINDOW_BASE == WINDOW_OWN) << at;
        blocked |= (Word)(window % WINDOW_BASE == WINDOW_BLOCKED) << at;
        window /= WINDOW_BASE;
    }

    Word gaps[MAX_REACH + 1]; /* of the live lines that are nearest to complete */
    int lines = 0, fewest = k;
    for (int start = reach - k + 1; start <= reach; start++) {
        Word line = ((1ULL << k) - 1) << start, fences = (line << 1 | line >> 1) & ~line;
        if ((line & blocked) || (exact && (fences & own))) continue;
        int short_by = word_count(line & ~own);
        if (short_by < fewest) fewest = short_by, lines = 0;
        if (short_by == fewest) gaps[lines++] = line & ~own;
    }
    return lines == 0 ? DEAD : pattern_of(fewest, breadth_of(gaps, lines));
}
