/* Alpha-beta to one depth. Scores are for the side to move. */
#ifndef TICTACTOE_ENGINE_SEARCH_H
#define TICTACTOE_ENGINE_SEARCH_H

#include "ai/budget.h"
#include "ai/engine/board.h"
#include "ai/table.h"

/* A win on move n from the root scores WIN - n. No estimate reaches DECIDED. */
enum { WIN = 30000, DECIDED = WIN - 2 * MAX_PLY, UNBOUNDED = WIN + 1 };

enum { SEARCH_TABLE_WORDS = 2, HISTORY_SCALE = 16 };

typedef struct {
    int length;
    uint16_t cells[MAX_PLY + 1];
} Variation;

/* What the search knows of one ply on the current path. */
typedef struct {
    int estimate; /* the position's score before any move */
    Variation best;
} Frame;

typedef struct {
    Board board;
    _Alignas(64) int32_t history[2][MAX_CELLS]; /* how well each move has done lately */
    Table table;
    Budget *budget;
    bool sees_sequences; /* whether to follow chains of fours past the depth */
    int32_t *ranks;      /* board.lanes for each ply */
    int root_score;      /* of frames[0].best */
    Frame frames[MAX_PLY + 1];
} Search;

/* Searches `depth` plies, and returns the score if that lies between alpha and beta, or else a
 * bound beyond them. Unlikely moves get less depth or none, unless `depth` covers every empty
 * cell: then the score is exact.
 *
 * When the budget ends the score means nothing, but frames[0].best holds any move that has shown
 * itself the best so far. */
DECLARE_KERNEL(int, search_root, Search *search, int depth, int alpha, int beta);

/* The move that looks best with no search at all. */
DECLARE_KERNEL(int, search_glance, Search *search);

#endif
