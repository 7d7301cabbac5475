#define WORDS 2
#define BOARD_SEARCH search_lines_2
#include "ai/solver/lines/board.h"

#include "ai/solver/search.h"
