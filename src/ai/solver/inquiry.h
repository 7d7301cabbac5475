/* Finding a score by asking the search yes-or-no questions. */
#ifndef TICTACTOE_SOLVER_INQUIRY_H
#define TICTACTOE_SOLVER_INQUIRY_H

#include "ai/solver/board.h"

struct Solver {
    Team team;
    const Board *board;
    void *layout;
    Plan plan; /* no search until the first game is laid out */
    void *memory;
    size_t bytes;
    bool (*grow)(void *host);
    void *host;
};

/* Finds the game's score, held between `floor` and `ceiling`. Returns false if the team's budget
 * runs out. The layout must cover the game. */
bool inquire(Solver *solver, const Game *game, int floor, int ceiling, int *score);

#endif
