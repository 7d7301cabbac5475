#define WORDS 2
#define BOARD_SEARCH search_columns_2_any_k
#include "ai/solver/columns/board.h"

#include "ai/solver/search.h"
