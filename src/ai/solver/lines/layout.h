/* Any rules as a list of lines for each side.
 *
 * Where the empty cells of a game would fit in fewer words than the board, the layout starts from
 * that game: it numbers only the empty cells, and keeps of each line only what a side still needs.
 * So the end of a game on a large board costs what a small board does. */
#ifndef TICTACTOE_SOLVER_LINES_LAYOUT_H
#define TICTACTOE_SOLVER_LINES_LAYOUT_H

#include "ai/solver/board.h"

typedef struct {
    int count;
    bool sparse;             /* no two of them share two cells, as in Qubic */
    Word *sets;              /* `words` for each line */
    int16_t (*fences)[2];    /* as in a Line */
    uint32_t *first_through; /* for each cell, and one more */
    uint16_t *through;       /* the lines through each cell */
} SideLines;

typedef struct {
    int cells, words; /* `words` is a power of two */
    bool gravity, misere, exact;
    Set start[2];                  /* the marks of the game that it starts from */
    Set marks[2], empty, playable; /* of the root, as numbered here */
    int16_t *numbers;              /* for each cell of the board, its number here, or NO_CELL */
    int16_t *cell_above;           /* under gravity */
    SideLines sides[2];
    int symmetry_count;
    uint16_t *symmetries; /* as in Rules; none if the cells are renumbered */
} Lines;

enum {
    CHASE_DEPTH = 32,   /* the longest sequence of threats that is looked for */
    CHASE_WIDTH = 64,   /* the most ways to threaten that it considers at one point */
    CHASE_MEMORY = 512, /* dead ends that it remembers */
};

/* A worker's memory. Index 0 is the attacker and 1 the defender. */
typedef struct {
    const SideLines *lines[2];
    Side attacker;
    uint16_t *live[2];   /* line numbers; those still live at a frame come first */
    void *needs[2];      /* the empty cells of each, for the frame being judged */
    void *companions;    /* for each cell, the cells on all its lines */
    uint32_t *weights;   /* for each cell */
    uint32_t *strengths; /* for each cell */
    uint32_t *betters;   /* for each cell, one that outranks it */
    uint64_t *crossed;   /* for each cell, a bit for each of its lines */
    void *openings;      /* for each step of a chase */
    uint32_t *moves;
    void *frames;
    uint64_t chases, dead_ends[CHASE_MEMORY];
} Space;

/* No kernel's Frame is larger. */
#define LINES_FRAME_BYTES(words) (128 + 12 * sizeof(Word) * (words))

/* Readies the worker's space for its question. */
void lines_ready_space(Worker *worker);

DECLARE_KERNEL(void, search_lines_1, Worker *worker);
DECLARE_KERNEL(void, search_lines_2, Worker *worker);
DECLARE_KERNEL(void, search_lines_4, Worker *worker);
DECLARE_KERNEL(void, search_lines_8, Worker *worker);
DECLARE_KERNEL(void, search_lines_16, Worker *worker);

#endif
