#include "ai/solver/solver.h"

#include "ai/carver.h"
#include "ai/solver/inquiry.h"
#include "core/random.h"

enum { NEAR_BYTES = 512 << 10 };

/* Builds a solver in the block, or with no block only measures one. */
static size_t carve_solver(char *block, const Rules *rules, int threads) {
    const Board *board = columns_suit(rules) ? &COLUMNS : &LINES;
    const size_t slots = threads > 1 ? BUSY_SLOTS : 0, space_size = board->space_size(rules);
    Carver carver = {block};
    Solver *solver = carve(&carver, 1, sizeof *solver);
    Worker *workers = carve(&carver, threads, sizeof *workers);
    void *busy = carve(&carver, slots, sizeof(uint64_t));
    void *layout = carve(&carver, 1, board->layout_size(rules));
    for (int i = 0; i < threads; i++) {
        void *space = carve(&carver, 1, space_size);
        if (block) workers[i] = (Worker){.team = &solver->team, .layout = layout, .space = space};
    }
    if (!block) return carver.used;
    memset(busy, 0, slots * sizeof(uint64_t));
    *solver = (Solver){{.size = threads, .workers = workers, .busy = busy}, board, layout};
    return carver.used;
}

size_t solver_size(const Rules *rules, int threads) {
    return carve_solver(NULL, rules, threads);
}

Solver *solver_init(void *block, const Rules *rules, int threads) {
    carve_solver(block, rules, threads);
    return block;
}

/* Starts the tables in the solver's memory, with the entries of `old` if there is one. */
static void start_table(Solver *solver, const Table *old) {
    Team *team = &solver->team;
    const int words = solver->plan.entry_words;
    const size_t all_near = (size_t)team->size * NEAR_BYTES;
    const size_t shared = solver->bytes - (solver->bytes >= 4 * all_near ? all_near : 0);
    Table table;
    table_init(&table, solver->memory, shared, words);
    const uint64_t entries = old ? table_copy(&table, old) : 0;
    team->room = (int64_t)(table_capacity(&table) / 2 - entries);
    for (int i = 0; i < team->size; i++) {
        Worker *worker = &team->workers[i];
        worker->table = worker->near = table;
        if (shared < solver->bytes)
            table_init(&worker->near, (char *)solver->memory + shared + i * NEAR_BYTES, NEAR_BYTES,
                       words);
    }
}

void solver_set_table(Solver *solver, void *memory, size_t bytes) {
    const Table old = solver->team.workers->table;
    solver->memory = memory;
    solver->bytes = bytes;
    if (solver->plan.search) start_table(solver, &old);
}

void solver_on_crowded(Solver *solver, bool (*grow)(void *host), void *host) {
    solver->grow = grow;
    solver->host = host;
}

/* Readies the solver for this game and those that follow from it. */
static void focus(Solver *solver, const Game *game, Budget *budget) {
    solver->team.budget = budget;
    if (solver->plan.search && solver->board->covers(solver->layout, game)) return;
    solver->plan = solver->board->lay_out(solver->layout, game);
    solver->team.search = solver->plan.search;
    start_table(solver, NULL);
}

static const Verdict UNKNOWN = {PLAYING, 0, NO_CELL};

static Verdict verdict_of(const Game *game, int score, bool weak) {
    if (score == 0) return (Verdict){DRAWN, 0, NO_CELL};
    int end = game->rules->cells + 1 - (score > 0 ? score : -score);
    return (Verdict){game->mover ^ (score < 0), weak ? 0 : end - game->ply, NO_CELL};
}

/* Finds the score, or in a weak solve its sign. */
static bool find_score(Solver *solver, const Game *game, bool weak, int *score) {
    int reach = weak ? 1 : -LOWEST_SCORE;
    return inquire(solver, game, -reach, reach, score);
}

Verdict solver_solve(Solver *solver, const Game *game, bool weak, Budget *budget) {
    focus(solver, game, budget);
    int score;
    return find_score(solver, game, weak, &score) ? verdict_of(game, score, weak) : UNKNOWN;
}

Verdict solver_choose(Solver *solver, const Game *game, bool weak, uint64_t seed, Budget *budget) {
    focus(solver, game, budget);
    int score;
    if (!find_score(solver, game, weak, &score)) return UNKNOWN;
    Verdict verdict = verdict_of(game, score, weak);
    GameSpace space;
    Game *next = game_copy(&space.game, game);
    Random random = random_from(seed);
    Set untried;
    game_legal(game, untried.words, game->words);
    /* The first good move in a random order is a fair pick among the good ones. */
    for (int left = set_count(untried.words, game->words);; left--) {
        verdict.cell = set_select(untried.words, game->words, random_below(&random, left));
        if (left == 1 || (weak && score < 0)) return verdict;
        set_remove(untried.words, verdict.cell);
        game_play(next, verdict.cell);
        int reply;
        if (!inquire(solver, next, -score, 1 - score, &reply)) return UNKNOWN;
        if (reply == -score) return verdict;
        game_undo(next);
    }
}

bool solver_analyse(Solver *solver, const Game *game, bool weak, Budget *budget,
                    Verdict *verdicts) {
    focus(solver, game, budget);
    GameSpace space;
    Game *next = game_copy(&space.game, game);
    Set legal;
    game_legal(game, legal.words, game->words);
    FOR_EACH_CELL (cell, legal.words, game->words) {
        game_play(next, cell);
        int reply;
        if (!find_score(solver, next, weak, &reply)) return false;
        game_undo(next);
        verdicts[cell] = verdict_of(game, -reply, weak);
    }
    return true;
}
