#define WORDS 2
#define FIXED_K 4
#define BOARD_SEARCH search_columns_2
#include "ai/solver/columns/board.h"

#include "ai/solver/search.h"
