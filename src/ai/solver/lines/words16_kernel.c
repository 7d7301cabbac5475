#define WORDS 16
#define BOARD_SEARCH search_lines_16
#include "ai/solver/lines/board.h"

#include "ai/solver/search.h"
