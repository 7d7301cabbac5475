/* The bots that take time to choose, behind one interface. A thinker belongs to one set of rules,
 * lives in one block of the caller's memory, and never calls Lua, so any thread can run it. */
#ifndef TICTACTOE_THINKER_H
#define TICTACTOE_THINKER_H

#include "ai/budget.h"
#include "core/game.h"

enum { MAX_CHOICE_LINE = 128 };

typedef struct {
    int cell; /* the best so far, whenever the budget polls */
    int depth;
    double score;  /* for the side to move, on the bot's own scale */
    Result result; /* PLAYING unless proven */
    int plies;     /* a proven win or loss comes within so many moves; 0 if unknown */
    int length;
    uint16_t line[MAX_CHOICE_LINE]; /* the play expected, from `cell` on */
} Choice;

/* The game must not be over. Under a limit on nodes, the choice follows from the arguments alone.
 */
typedef void Choose(void *thinker, const Game *game, uint64_t seed, Budget *budget, Choice *choice);

/* How much of `most` bytes a table can put to use, within these limits on a move. */
size_t useful_table_bytes(size_t most, int empty, uint64_t nodes, double seconds);

/* Before any thought. */
static inline void choice_start(Choice *choice, int cell) {
    choice->cell = choice->line[0] = (uint16_t)cell;
    choice->length = 1;
    choice->depth = choice->plies = 0;
    choice->score = 0;
    choice->result = PLAYING;
}

#endif
