/* What one thread needs to answer one question, and what the threads share.
 *
 * A score is for the side to move: 0 is a draw, and a game that ends with n marks on the board is
 * worth cells + 1 - n to its winner. Every question is "is the score at least `target`?", which is
 * the same as "can the attacker win by the deadline?": above 0 the attacker is the side to move,
 * otherwise its opponent. */
#ifndef TICTACTOE_SOLVER_WORKER_H
#define TICTACTOE_SOLVER_WORKER_H

#include <pthread.h>

#include "ai/solver/solver.h"
#include "ai/table.h"

enum { LOWEST_SCORE = -2 * MAX_CELLS, FULL_EFFORT = 255, BUSY_SLOTS = 2048 };

typedef struct {
    int target;
    /* Below FULL_EFFORT the attacker tries only its likelier moves, so only a win is proof. */
    int effort;
    /* The defender's own lines count for nothing, so only a successful defence is proof. */
    bool relaxed;
} Question;

typedef enum { ANSWERED, OUT_OF_NODES, CROWDED, STOPPED } Outcome;

typedef struct {
    Outcome outcome;
    int score; /* a lower bound if it reaches the target, otherwise an upper bound */
    bool sure; /* false if more effort might overturn it */
} Answer;

/* The part of a position on the search's path that every kind of board has. */
typedef struct {
    uint64_t hash;
    uint32_t *moves; /* see make_move */
    int count, ply, target, effort;
    Table *table; /* where it belongs; NULL if none is worth asking, and then `hash` is unset */
    bool sure;
} Node;

/* A move as one number that sorts by promise: whether it has not been put off, its `order`, then
 * the board's name for it. */
enum { MOVE_NAME_BITS = 10, MOVE_ORDER_LIMIT = 1 << 21 };
#define MOVE_FRESH (1U << 31)

static inline uint32_t make_move(int name, int order) {
    return MOVE_FRESH | (uint32_t)order << MOVE_NAME_BITS | (uint32_t)name;
}

static inline int move_name(uint32_t move) {
    return (int)(move & ((1 << MOVE_NAME_BITS) - 1));
}

static inline int move_order(uint32_t move) {
    return (int)((move & ~MOVE_FRESH) >> MOVE_NAME_BITS);
}

/* Whose move it is after a move and the replies that it forces: the sign of the score there. */
typedef enum { OTHER_TURN = -1, NO_TURN = 0, SAME_TURN = 1 } Turn;

typedef struct Team Team;

typedef struct Worker {
    _Alignas(64) Table table; /* the team's */
    /* For positions near the deadline, which are many and cheap: one of its own that fits its
     * processor's cache, or the team's while that still does. */
    Table near;
    const void *layout;
    const Game *game;
    Question question;
    void *space;           /* the board's working memory */
    uint64_t studied_root; /* which of the layout's roots that memory was last readied for */
    Team *team;
    uint64_t nodes, next_poll;
    uint64_t filled;    /* empty entries taken since the last poll */
    uint64_t polled;    /* `nodes` at the last poll */
    bool shared;        /* other threads are at work */
    bool stopped;       /* unwinding: scores mean nothing */
    const Node *resume; /* where unwinding ends, if short of the root */
    int resumed_score;  /* what the table says there */
    Answer answer;
    pthread_t thread;
} Worker;

/* Sets the worker's answer, unless it is stopped. */
typedef void Search(Worker *worker);

/* KERNEL, for a name held in a macro. */
#define KERNEL_OF(name) KERNEL(name)

struct Team {
    Search *search;
    Budget *budget;
    uint64_t last_node; /* of this question, on the budget's count */
    int64_t room;       /* entries that may be filled before the table is crowded */
    Outcome outcome;
    int size;
    Worker *workers;        /* the first runs on the caller's thread */
    _Atomic uint64_t *busy; /* BUSY_SLOTS marks of moves being searched */
    _Alignas(64) atomic_bool stop;
    _Atomic uint64_t new_nodes, new_entries; /* from the helpers */
};

/* Whether other threads are using this table, which may be NULL. */
static inline bool is_contended(const Worker *worker, const Table *table) {
    return UNLIKELY(worker->shared) && table && table->start == worker->table.start;
}

/* Puts the first worker's question to the whole team, for at most about `nodes` nodes. */
Answer team_ask(Team *team, uint64_t nodes);

/* Accounts for the work done, and sets `stopped` if it must end. */
void worker_poll(Worker *worker);

#endif
