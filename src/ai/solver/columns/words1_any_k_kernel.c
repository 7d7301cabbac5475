#define WORDS 1
#define BOARD_SEARCH search_columns_1_any_k
#include "ai/solver/columns/board.h"

#include "ai/solver/search.h"
