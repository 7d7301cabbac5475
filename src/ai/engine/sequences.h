/* Wins by force: those that the patterns show, and chains of fours that end in one. */
#ifndef TICTACTOE_ENGINE_SEQUENCES_H
#define TICTACTOE_ENGINE_SEQUENCES_H

#include "ai/engine/moves.h"

enum { NO_WIN = 0, MAX_CHAIN = 20, MAX_CHAIN_FOURS = 200 };

/* A win for the side to move, which no reply can delay. */
typedef struct {
    int plies; /* or NO_WIN */
    int cell;
} Win;

/* The opponent must have no line to complete. */
static inline Win fork_win(const Board *board) {
    Side side = board->mover;
    if (!board->forks_win) return (Win){NO_WIN, NO_CELL};
    if (board_count(board, side, DOUBLE_FOUR))
        return (Win){3, board_find(board, side, DOUBLE_FOUR)};
    if (board_count(board, side, DOUBLE_THREE) && !board_has_four(board, opponent(side)))
        return (Win){5, board_find(board, side, DOUBLE_THREE)};
    return (Win){NO_WIN, NO_CELL};
}

/* A four with no three beside it leads to no other. Under gravity it may: the block opens a cell.
 */
static inline bool is_idle_four(const Board *board, int cell) {
    return force_of(board, board->mover, cell) == FORCE_FOUR && !board->gravity;
}

static int chain_from(Search *search, int previous, int links, int *allowance);

/* Plays a four and its forced reply. Returns the plies to a win that starts so, or NO_WIN. */
static inline int chain_through(Search *search, int cell, int links, int *allowance) {
    Board *board = &search->board;
    Side side = board->mover;
    int plies = NO_WIN;
    --*allowance;
    budget_spend(search->budget, 1);
    board_play(board, cell);
    int threats =
        board_count(board, opponent(side), COMPLETION) ? 0 : board_count(board, side, COMPLETION);
    if (threats > 1) {
        plies = 3;
    } else if (threats == 1) {
        int block = board_find(board, side, COMPLETION);
        board_play(board, block);
        int rest = chain_from(search, cell, links - 1, allowance);
        if (rest != NO_WIN) plies = 2 + rest;
        board_undo(board, block);
    }
    board_undo(board, cell);
    return plies;
}

/* After the first, each four must lie in line with the `previous` one: any other could have been
 * played before it. */
static int chain_from(Search *search, int previous, int links, int *allowance) {
    Board *board = &search->board;
    Side side = board->mover;
    if (board_count(board, side, COMPLETION)) return 1;
    int counters = board_count(board, opponent(side), COMPLETION);
    if (counters > 1 || links == 0 || board->ply + 2 >= MAX_PLY) return NO_WIN;
    if (counters == 1) {
        int block = board_find(board, opponent(side), COMPLETION);
        bool forces = board->sides[side].threat[block] >= SINGLE_FOUR;
        return forces ? chain_through(search, block, links, allowance) : NO_WIN;
    }
    Win fork = fork_win(board);
    if (fork.plies != NO_WIN) return fork.plies;

    const Word *near = previous == NO_CELL
                           ? board->legal.words
                           : &board->tracks.neighbours[(size_t)previous * board->words];
    for (Threat threat = DOUBLE_FOUR; threat >= SINGLE_FOUR; threat--) {
        const Word *fours = board->sides[side].with_threat[threat].words;
        for (int i = 0; i < board->words && board->sides[side].threat_count[threat]; i++) {
            FOR_EACH_BIT (cell, fours[i] & near[i] & board->legal.words[i], i) {
                if (is_idle_four(board, (int)cell)) continue;
                if (*allowance <= 0) return NO_WIN;
                int plies = chain_through(search, (int)cell, links, allowance);
                if (plies != NO_WIN) return plies;
            }
        }
    }
    return NO_WIN;
}

/* The plies to a win by fours alone, or NO_WIN if a short look finds none. */
static inline int chain_win(Search *search) {
    if (search->board.misere || !search->sees_sequences) return NO_WIN;
    int allowance = MAX_CHAIN_FOURS;
    return chain_from(search, NO_CELL, MAX_CHAIN, &allowance);
}

#endif
