/* The exact solver: the result of a game under perfect play, and how long it takes.
 *
 * It allocates nothing. Give it a block of solver_size bytes and memory for its table. With one
 * thread, the same calls under the same node budget give the same answers and node counts. */
#ifndef TICTACTOE_SOLVER_H
#define TICTACTOE_SOLVER_H

#include "ai/budget.h"
#include "core/game.h"

enum { SOLVER_MAX_THREADS = 64, SOLVER_MIN_TABLE_BYTES = 2048 };

typedef struct Solver Solver;

typedef struct {
    Result result; /* PLAYING when the budget ran out first */
    int plies;     /* moves left until a win; 0 for a draw, and in a weak solve */
    int cell;      /* solver_choose's move */
} Verdict;

size_t solver_size(const Rules *rules, int threads);

/* `block` is 64-byte aligned; it and `rules` outlive the solver. */
Solver *solver_init(void *block, const Rules *rules, int threads);

/* Call before the first solve. A later call moves what is known into the new, larger memory, and
 * the old memory is then free. */
void solver_set_table(Solver *solver, void *memory, size_t bytes);

/* Has `grow` called between searches when the table is crowded. It calls solver_set_table and
 * returns true, or returns false and is not called again. */
void solver_on_crowded(Solver *solver, bool (*grow)(void *host), void *host);

/* A weak solve finds only the result. The game may be over. */
Verdict solver_solve(Solver *solver, const Game *game, bool weak, Budget *budget);

/* Solves a game that is not over, and picks by `seed` among the moves that keep its verdict. */
Verdict solver_choose(Solver *solver, const Game *game, bool weak, uint64_t seed, Budget *budget);

/* Writes each legal cell's verdict, whose plies count that move, to `verdicts[cell]`. Returns
 * false if the budget ran out. */
bool solver_analyse(Solver *solver, const Game *game, bool weak, Budget *budget, Verdict *verdicts);

#endif
