#define WORDS 8
#define BOARD_SEARCH search_lines_8
#include "ai/solver/lines/board.h"

#include "ai/solver/search.h"
