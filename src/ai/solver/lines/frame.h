/* A position on the path of a search over lines. */
#ifndef TICTACTOE_SOLVER_LINES_FRAME_H
#define TICTACTOE_SOLVER_LINES_FRAME_H

#include "ai/solver/lines/cells.h"

typedef enum { ATTACKER, DEFENDER } Role;

typedef struct {
    Node node;
    Role mover;
    int live[2];    /* how many of each role's lines still matter: see Space.live */
    int plies;      /* until the deadline */
    int failure;    /* the score when the attacker fails */
    int spare;      /* effort left for the moves */
    int killers[2]; /* the attacker's last winning moves at this depth */
    int outranked;  /* moves after the listed ones, each named with a better one as its order */
    Cells marks[2], empty, playable;
    Cells candidates; /* the moves that might yet matter */
    Cells key[2];
    /* In the relaxed game, a defence still holds if the attacker is given every empty cell outside
     * `zone | paired`. `paired` is the part that was set aside before making the key. */
    Cells zone, paired;
} Frame;

/* A step of the search. Wide sets make large stack frames, which must stay out of a recursion that
 * can go a thousand deep. */
#if WORDS > 2
#define SEARCH_STEP NEVER_INLINE
#else
#define SEARCH_STEP ALWAYS_INLINE
#endif

_Static_assert(sizeof(Frame) <= LINES_FRAME_BYTES(WORDS), "a worker's space holds its frames");

/* Whether no mark can harm its owner, or under misère help. */
ALWAYS_INLINE bool is_plain(const Lines *layout) {
    return !layout->gravity && !layout->exact;
}

/* Whose completed line would be the attacker's win. */
ALWAYS_INLINE Role goal_of(const Lines *layout) {
    return layout->misere ? DEFENDER : ATTACKER;
}

/* The mover's score when the attacker wins after `plies` more moves. */
ALWAYS_INLINE int win_score(const Worker *worker, const Frame *frame, int plies) {
    const int score = worker->game->rules->cells + 1 - frame->node.ply - plies;
    return frame->mover == ATTACKER ? score : -score;
}

#endif
