#define WORDS 4
#define BOARD_SEARCH search_lines_4
#include "ai/solver/lines/board.h"

#include "ai/solver/search.h"
