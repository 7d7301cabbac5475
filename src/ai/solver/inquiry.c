/* Which questions to ask, and in what order. Any order gives the same score; a good one gives it
 * sooner. */
#include "ai/solver/inquiry.h"

enum { MOVER, OTHER };

enum {
    FEW_MOVES = 18, /* so few that a full search is as quick as a short one */
    FIRST_TURN_NODES = 512,
};

typedef enum { NO, YES, UNSURE } Reply;

/* What is known of one side's score. The other side's is its negative. */
typedef struct {
    int most;       /* its score is no higher */
    int enough;     /* the caller does not care how far above this it is */
    int efforts[2]; /* of the next narrow search, in the real game and the relaxed one */
    bool relaxed;   /* whether the relaxed game may yet show that it cannot win */
} Prospect;

typedef struct {
    Solver *solver;
    const Game *game;
    int win_now; /* the score of a win with no further move */
    Prospect sides[2];
    bool stopped;
} Inquiry;

static int larger(int a, int b) {
    return a > b ? a : b;
}

static int least(const Inquiry *inquiry, int side) {
    return -inquiry->sides[!side].most;
}

/* A side's wins all come on its own moves, or under misère all on the other's. */
static void lower_most(Inquiry *inquiry, int side, int most) {
    int winner = most > 0 ? side : !side;
    int plies = inquiry->win_now - (most > 0 ? most : -most);
    bool possible = (plies & 1) == ((winner == MOVER) != inquiry->game->rules->shape.misere);
    if (most != 0 && !possible) most--;
    if (most < inquiry->sides[side].most) inquiry->sides[side].most = most;
}

/* Whether the caller still needs to learn how well this side can win. */
static bool is_open(const Inquiry *inquiry, int side) {
    const Prospect *own = &inquiry->sides[side], *other = &inquiry->sides[!side];
    int settled = larger(larger(least(inquiry, side), -other->enough), 0);
    return settled < own->most && settled < own->enough;
}

/* The least win of this side that is both in doubt and of interest. */
static int smallest_win(const Inquiry *inquiry, int side) {
    return larger(larger(least(inquiry, side), -inquiry->sides[!side].enough), 0) + 1;
}

static void make_room(Solver *solver) {
    if (!solver->grow || !solver->grow(solver->host)) solver->team.room = INT64_MAX;
}

/* Asks whether `side` scores `question.target` or more, and learns what the answer proves. It is
 * UNSURE if none came within `nodes`. */
static Reply ask(Inquiry *inquiry, int side, Question question, uint64_t nodes) {
    Team *team = &inquiry->solver->team;
    const int margin = question.target;
    question.target = side == MOVER ? margin : 1 - margin;
    team->workers->game = inquiry->game;
    team->workers->question = question;
    Answer answer;
    while ((answer = team_ask(team, nodes)).outcome == CROWDED) make_room(inquiry->solver);
    inquiry->stopped = answer.outcome == STOPPED;
    if (answer.outcome != ANSWERED) return UNSURE;
    int score = side == MOVER ? answer.score : -answer.score;
    if (score < margin && answer.sure) lower_most(inquiry, side, score);
    if (score >= margin && !question.relaxed) lower_most(inquiry, !side, -score);
    return score >= margin ? YES : NO;
}

static Reply ask_fully(Inquiry *inquiry, int side, int margin, uint64_t nodes) {
    return ask(inquiry, side, (Question){margin, FULL_EFFORT}, nodes);
}

/* The open side whose win could come sooner. */
static int sooner_side(const Inquiry *inquiry) {
    if (!is_open(inquiry, MOVER)) return OTHER;
    return is_open(inquiry, OTHER) && inquiry->sides[OTHER].most > inquiry->sides[MOVER].most;
}

static bool is_done(const Inquiry *inquiry) {
    return inquiry->stopped || !(is_open(inquiry, MOVER) || is_open(inquiry, OTHER));
}

/* Looks for wins in the first half of the moves left, which costs little beside a full search and
 * is far quicker when there is one. After that, asks for any win, and then for a faster one. */
static void close_in(Inquiry *inquiry) {
    const int left = inquiry->win_now - 1;
    const int halfway = inquiry->win_now - (left < FEW_MOVES ? 0 : left / 2);
    const int even_side = left & 1; /* moves when an even number of cells is empty */
    while (!is_done(inquiry)) {
        int side = sooner_side(inquiry), margin = 0;
        if (inquiry->sides[side].most >= halfway && least(inquiry, side) < halfway - 2)
            margin = larger(inquiry->sides[side].most - 2, halfway);
        else if (is_open(inquiry, even_side))
            side = even_side;
        ask_fully(inquiry, side, larger(margin, smallest_win(inquiry, side)), NO_NODE_LIMIT);
    }
}

/* Whether it is still unknown if this side wins at all. */
static bool is_in_doubt(const Inquiry *inquiry, int side) {
    return !inquiry->stopped && is_open(inquiry, side) && least(inquiry, side) <= 0;
}

/* Looks for a win with more and more effort, for about `nodes`. Returns whether it found one. */
static bool try_narrowly(Inquiry *inquiry, int side, bool relaxed, uint64_t nodes) {
    const Budget *budget = inquiry->solver->team.budget;
    const uint64_t last = budget->nodes + nodes;
    int *effort = &inquiry->sides[side].efforts[relaxed];
    for (; *effort < FULL_EFFORT && is_in_doubt(inquiry, side) && budget->nodes < last; ++*effort) {
        Question question = {relaxed ? 1 : smallest_win(inquiry, side), *effort, relaxed};
        Reply reply = ask(inquiry, side, question, last - budget->nodes);
        if (reply != NO) return reply == YES;
    }
    return false;
}

/* Spends part of `nodes` on each way of settling whether `side` wins at all. A defence that needs
 * no threats of its own is far easier to prove, so the relaxed game has most of the time until the
 * attacker is seen to win that. */
static void try_tactics(Inquiry *inquiry, int side, uint64_t nodes) {
    Prospect *prospect = &inquiry->sides[side];
    if (prospect->relaxed && try_narrowly(inquiry, side, true, nodes / 16))
        prospect->relaxed = false;
    if (prospect->relaxed && is_in_doubt(inquiry, side))
        prospect->relaxed = ask(inquiry, side, (Question){1, FULL_EFFORT, true}, nodes) == UNSURE;
    if (prospect->relaxed) nodes /= 16;
    try_narrowly(inquiry, side, false, nodes);
    if (is_in_doubt(inquiry, side))
        ask_fully(inquiry, side, smallest_win(inquiry, side), nodes / 2);
}

/* Rules out the quickest wins one by one, and returns when one takes more than `nodes`. */
static void deepen(Inquiry *inquiry, uint64_t nodes) {
    while (!is_done(inquiry)) {
        int side = sooner_side(inquiry);
        if (ask_fully(inquiry, side, inquiry->sides[side].most, nodes) == UNSURE) return;
    }
}

/* No one method suits every position, so each gets a turn, and the turns grow. The table keeps
 * what an unfinished turn has learnt. */
static void take_turns(Inquiry *inquiry) {
    for (uint64_t nodes = FIRST_TURN_NODES; !is_done(inquiry); nodes *= 2) {
        for (int side = MOVER; side <= OTHER; side++)
            if (is_in_doubt(inquiry, side)) try_tactics(inquiry, side, nodes);
        bool won = least(inquiry, MOVER) > 0 || least(inquiry, OTHER) > 0;
        deepen(inquiry, won ? NO_NODE_LIMIT : nodes / 16);
    }
}

static int final_score(const Game *game, int win_now) {
    return game->result == DRAWN ? 0 : game->result == game->mover ? win_now : -win_now;
}

bool inquire(Solver *solver, const Game *game, int floor, int ceiling, int *score) {
    const Shape *shape = &game->rules->shape;
    const int win_now = game->rules->cells + 1 - game->ply;
    /* An extra mark never harms its owner. */
    const bool monotone = !shape->gravity && !shape->misere && !shape->exact;
    Inquiry inquiry = {solver, game, win_now};
    for (int side = MOVER; side <= OTHER; side++) {
        inquiry.sides[side] = (Prospect){
            .most = win_now,
            .enough = side == MOVER ? ceiling : -floor,
            .efforts = {shape->gravity || shape->misere ? FULL_EFFORT : 0},
            .relaxed = monotone,
        };
        lower_most(&inquiry, side, win_now - 1);
    }
    /* Strategy stealing: if the second player could win, the first could do so a move ahead. */
    if (monotone && game->ply == 0) lower_most(&inquiry, OTHER, 0);
    if (game->result == PLAYING) {
        solver->board->set_root(solver->layout, game);
        (solver->plan.tactical ? take_turns : close_in)(&inquiry);
    }
    int found = game->result != PLAYING              ? final_score(game, win_now)
                : inquiry.sides[MOVER].most <= floor ? floor
                                                     : least(&inquiry, MOVER);
    *score = found < floor ? floor : found > ceiling ? ceiling : found;
    return !inquiry.stopped;
}
