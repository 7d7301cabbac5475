/* Sets of cells in WORDS words, as values on which &, |, ^ and ~ work. */
#ifndef TICTACTOE_SOLVER_LINES_CELLS_H
#define TICTACTOE_SOLVER_LINES_CELLS_H

#include "ai/solver/lines/layout.h"

#if WORDS == 1
typedef Word Cells;
#define WORD_OF(cells, i) (cells)
#else
typedef Word Cells __attribute__((vector_size(8 * WORDS), aligned(8)));
#define WORD_OF(cells, i) (cells)[i]
#endif

#define NO_CELLS ((Cells){0})

ALWAYS_INLINE bool some(Cells cells) {
    Word all = 0;
    for (int i = 0; i < WORDS; i++) all |= WORD_OF(cells, i);
    return all != 0;
}

ALWAYS_INLINE int size_of(Cells cells) {
    int count = 0;
    for (int i = 0; i < WORDS; i++) count += word_count(WORD_OF(cells, i));
    return count;
}

ALWAYS_INLINE bool has(const Cells *cells, int cell) {
    return WORD_OF(*cells, cell >> 6) >> (cell & 63) & 1;
}

ALWAYS_INLINE Cells only(int cell) {
    Cells cells = NO_CELLS;
    for (int i = 0; i < WORDS; i++)
        WORD_OF(cells, i) = WORDS == 1 || i == cell >> 6 ? cell_bit(cell) : 0;
    return cells;
}

ALWAYS_INLINE Cells when(bool condition, Cells cells) {
    return cells & -(Word)condition;
}

/* Bit i is whether word i holds a cell. */
ALWAYS_INLINE unsigned used_words(Cells cells) {
    unsigned used = 0;
    for (int i = 0; i < WORDS; i++) used |= (unsigned)(WORD_OF(cells, i) != 0) << i;
    return used;
}

/* There must be one. */
ALWAYS_INLINE int lowest(Cells cells) {
    const int i = WORDS == 1 ? 0 : __builtin_ctz(used_words(cells));
    return 64 * i + __builtin_ctzll(WORD_OF(cells, i));
}

typedef struct {
    Cells cells;
    Word word;
    unsigned words_left;
    int base;
} Tour;

ALWAYS_INLINE Tour tour_of(Cells cells) {
    return WORDS == 1 ? (Tour){.word = WORD_OF(cells, 0)} : (Tour){cells, 0, used_words(cells)};
}

ALWAYS_INLINE bool tour_on(Tour *tour, int *cell) {
    if (!tour->word) {
        if (WORDS == 1 || !tour->words_left) return false;
        const int i = __builtin_ctz(tour->words_left);
        tour->words_left &= tour->words_left - 1;
        tour->word = WORD_OF(tour->cells, i);
        tour->base = 64 * i;
    }
    *cell = tour->base + __builtin_ctzll(tour->word);
    tour->word &= tour->word - 1;
    return true;
}

/* Runs with the int `cell` set to each member, ascending. */
#define FOR_EACH_OF(cell, cells)                                                                   \
    for (Tour cell##_tour = tour_of(cells); tour_on(&cell##_tour, &(cell));)

ALWAYS_INLINE Cells line_at(const SideLines *lines, int line) {
    return ((const Cells *)lines->sets)[line];
}

/* Under `exact`, the cells on which a mark of its owner spoils the line. */
ALWAYS_INLINE Cells fences_of(const SideLines *lines, int line) {
    Cells fences = NO_CELLS;
    for (int i = 0; i < 2; i++)
        if (lines->fences[line][i] != NO_CELL) fences |= only(lines->fences[line][i]);
    return fences;
}

#endif
