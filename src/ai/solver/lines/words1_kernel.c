#define WORDS 1
#define BOARD_SEARCH search_lines_1
#include "ai/solver/lines/board.h"

#include "ai/solver/search.h"
