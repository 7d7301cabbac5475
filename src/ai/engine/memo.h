/* What the search keeps in the transposition table. */
#ifndef TICTACTOE_ENGINE_MEMO_H
#define TICTACTOE_ENGINE_MEMO_H

#include "ai/engine/pruning.h"
#include "ai/engine/search.h"

typedef enum { NO_BOUND, AT_LEAST, AT_MOST, EXACTLY } Bound;

typedef struct {
    int move, score, depth;
    Bound bound;
} Memo;

/* The head's fields, above the table's own bits. The second word is the position's key. */
enum { BOUND_SHIFT = 5, MOVE_SHIFT = 7, DEPTH_SHIFT = 18, SCORE_SHIFT = 28, MEMO_BITS = 44 };

static inline int memo_field(uint64_t head, int from, int to) {
    return (int)(head >> from & ((1ULL << (to - from)) - 1));
}

/* A stored win counts its moves from the position, not from the root. */
static inline int shift_win(int score, int plies) {
    return score >= DECIDED ? score + plies : score <= -DECIDED ? score - plies : score;
}

static inline Memo memo_recall(const Search *search) {
    uint64_t key = search->board.key;
    uint64_t head =
        table_get_wide(&search->table, key, MEMO_BITS, SEARCH_TABLE_WORDS, &key, 1, false);
    if (!head) return (Memo){.move = NO_CELL};
    return (Memo){
        memo_field(head, MOVE_SHIFT, DEPTH_SHIFT) - 1,
        shift_win(memo_field(head, SCORE_SHIFT, MEMO_BITS) - WIN, -search->board.ply),
        memo_field(head, DEPTH_SHIFT, SCORE_SHIFT),
        memo_field(head, BOUND_SHIFT, MOVE_SHIFT),
    };
}

static inline void memo_keep(Search *search, Memo memo) {
    if (memo.depth > MAX_PLY * PLY) memo.depth = MAX_PLY * PLY;
    uint64_t key = search->board.key, worth = 1 + memo.depth / PLY;
    uint64_t fields =
        (worth < TABLE_WORTH_MAX ? worth : TABLE_WORTH_MAX) | (uint64_t)memo.bound << BOUND_SHIFT |
        (uint64_t)(memo.move + 1) << MOVE_SHIFT | (uint64_t)memo.depth << DEPTH_SHIFT |
        (uint64_t)(shift_win(memo.score, search->board.ply) + WIN) << SCORE_SHIFT;
    table_put_wide(&search->table, key, fields, MEMO_BITS, SEARCH_TABLE_WORDS, &key, false);
}

#endif
