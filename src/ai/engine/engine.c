#include "ai/engine/engine.h"

#include <stdlib.h>

#include "ai/engine/endgame.h"
#include "ai/engine/skill.h"
#include "core/grid.h"

enum {
    FEW_CELLS = 10,     /* with so few left, one search to the end is quickest */
    ENDGAME_CELLS = 64, /* with more left, no budget reaches the end */
    SOLVED_AT_ONCE = 6, /* empty cells that take the solver about one node */
    NODES_PER_SECOND = 3000000,
    FIRST_NARROW_DEPTH = 4,
    FIRST_MARGIN = 17,
    SLOTS_BETWEEN_CHECKS = 8192, /* about 100 µs of work */
};

/* Where the solver may help, the search has a share of the budget first, then the solver a share
 * of what is left, then the search again. */
static const double FIRST_SEARCH_SHARE = 0.1, SOLVER_SHARE = 0.7;

typedef struct {
    void *memory;
    size_t size;
    size_t kept; /* bytes that hold a table which may be used again */
} TableSpace;

struct Engine {
    Search search;
    double skill;
    int depth;
    Solver *solver; /* NULL if it is never to be asked */
    TableSpace search_table, solver_table;
};

static bool is_unhindered(const Engine *engine) {
    return engine->skill == 1 && engine->depth == MAX_PLY;
}

static void plan(Engine *engine, Carver *carver, const Rules *rules, const EngineOptions *options) {
    Search *search = &engine->search;
    engine->skill = options->skill;
    engine->depth = options->depth;
    carve(carver, 1, sizeof *engine);
    board_plan(&search->board, rules, carver);
    search->ranks = carve(carver, (size_t)search->board.lanes * MAX_PLY, sizeof(int32_t));

    bool solves =
        is_unhindered(engine) && rules->cells > FEW_CELLS && rules->cells <= 2 * ENDGAME_CELLS;
    size_t size = options->memory / (solves ? 2 : 1);
    size = useful_table_bytes(size, rules->cells, options->nodes, options->seconds);
    engine->search_table = (TableSpace){carve(carver, size, 1), size};
    engine->solver_table = (TableSpace){solves ? carve(carver, size, 1) : NULL, size};
    engine->solver = solves ? carve(carver, solver_size(rules, 1), 1) : NULL;
}

size_t engine_size(const Rules *rules, const EngineOptions *options) {
    Engine engine;
    Carver carver = {0};
    plan(&engine, &carver, rules, options);
    return carver.used;
}

Engine *engine_start(void *block, const Rules *rules, const EngineOptions *options) {
    Engine *engine = block;
    plan(engine, &(Carver){block, 0}, rules, options);
    board_build(&engine->search.board, &options->weights);
    return engine;
}

/* The bytes of a new table for this move, or 0 if the last one serves. */
static size_t fresh_table_bytes(const Engine *engine, TableSpace *space, const Budget *budget) {
    double seconds = budget->deadline - budget_clock();
    size_t bytes =
        useful_table_bytes(space->size, engine->search.board.empty, budget->node_limit, seconds);
    if (space->kept >= bytes / 2) return 0;
    space->kept = budget->node_limit == NO_NODE_LIMIT && is_unhindered(engine) ? bytes : 0;
    return bytes;
}

/* A proof from an earlier search gives way only to a quicker win, or to a search that finished. */
static void adopt_line(const Search *search, int depth, Choice *choice) {
    const Variation *best = &search->frames[0].best;
    if (best->length == 0 || (choice->score >= DECIDED && search->root_score < choice->score) ||
        (choice->score <= -DECIDED && search->budget->spent))
        return;
    choice->cell = best->cells[0];
    choice->depth = depth;
    choice->score = search->root_score;
    choice->length = best->length;
    memcpy(choice->line, best->cells, best->length * sizeof *best->cells);
}

/* Searches in a window around the last score, which widens until it holds the new one. */
static void search_depth(Search *search, int depth, Choice *choice) {
    bool narrow = depth >= FIRST_NARROW_DEPTH && depth < search->board.empty;
    int margin = narrow ? FIRST_MARGIN : 2 * UNBOUNDED;
    int alpha = (int)choice->score - margin, beta = (int)choice->score + margin;
    for (;; margin *= 2) {
        if (alpha <= -DECIDED) alpha = -UNBOUNDED;
        if (beta >= DECIDED) beta = UNBOUNDED;
        int score =
            PICK_KERNEL(search->board.tracks.rules->cpu, search_root)(search, depth, alpha, beta);
        adopt_line(search, depth, choice);
        if (search->budget->spent || (score > alpha && score < beta)) return;
        if (score <= alpha)
            alpha = score - margin;
        else
            beta = score + margin;
    }
}

static void record_result(const Engine *engine, bool exact, Choice *choice) {
    Side side = engine->search.board.mover;
    int size = abs((int)choice->score);
    if (engine->skill < 1) return; /* what it overlooked may change the result */
    if (size >= DECIDED) {
        choice->result = (Result)(choice->score > 0 ? side : opponent(side));
        choice->plies = WIN - size;
    } else if (exact) {
        choice->result = DRAWN;
    }
}

/* Carries on from the choice's depth, and returns whether the last search was exact. */
static bool deepen(Engine *engine, int deepest, Budget *budget, Choice *choice) {
    Search *search = &engine->search;
    const Board *board = &search->board;
    bool forced = !board->misere && board_count(board, opponent(board->mover), COMPLETION);
    bool exact = false;
    search->budget = budget;
    for (int depth = choice->depth > 0 ? choice->depth : 1; depth <= deepest && !exact; depth++) {
        search_depth(search, depth, choice);
        if (budget->spent) break;
        exact = depth >= board->empty;
        bool settled = depth >= WIN - abs((int)choice->score);
        if ((settled || forced) && board->empty > ENDGAME_CELLS) break;
        if ((settled || board->empty <= FEW_CELLS) && !exact && deepest >= board->empty)
            depth = board->empty - 1;
    }
    record_result(engine, exact, choice);
    return exact;
}

/* Two more empty cells about double the solver's work. */
static bool is_worth_solving(const Engine *engine, const Budget *budget) {
    int empty = engine->search.board.empty;
    if (!engine->solver || empty <= FEW_CELLS || empty > ENDGAME_CELLS) return false;
    double nodes = budget->node_limit != NO_NODE_LIMIT
                       ? (double)budget->node_limit
                       : (budget->deadline - budget_clock()) * NODES_PER_SECOND;
    return nodes >= (double)(1ULL << (empty - SOLVED_AT_ONCE) / 2);
}

/* Returns whether there is nothing more to search for. */
static bool search_then_solve(Engine *engine, const Game *game, uint64_t seed, Budget *budget,
                              Choice *choice) {
    Budget part = budget_part(budget, FIRST_SEARCH_SHARE);
    bool exact = deepen(engine, MAX_PLY, &part, choice);
    budget_rejoin(budget, &part);
    if (exact || budget->spent) return true;

    size_t bytes = fresh_table_bytes(engine, &engine->solver_table, budget);
    if (bytes)
        solver_set_table(solver_init(engine->solver, game->rules, 1), engine->solver_table.memory,
                         bytes);
    return endgame_settle(engine->solver, game, seed, budget, SOLVER_SHARE, choice);
}

/* On a large empty grid every cell far from the edges scores alike, and no search can tell that
 * only the middle stays far from them. */
static bool opens_in_middle(const Game *game) {
    const Shape *shape = &game->rules->shape;
    return game->ply == 0 && game->rules->cells > 2 * ENDGAME_CELLS && shape->k >= 5 &&
           !shape->gravity && !shape->misere;
}

/* A line can run past the end of the game, through a win that the search overlooked. */
static void trim_line(const Game *game, Choice *choice) {
    GameSpace space;
    Game *copy = game_copy(&space.game, game);
    for (int i = 0; i < choice->length; i++)
        if (game_play(copy, choice->line[i]) != PLAYING) choice->length = i + 1;
}

void engine_choose(void *thinker, const Game *game, uint64_t seed, Budget *budget, Choice *choice) {
    if (opens_in_middle(game)) {
        const Shape *shape = &game->rules->shape;
        choice_start(choice, grid_cell(shape, (Point){shape->width / 2, shape->height / 2,
                                                      shape->layers / 2}));
        return;
    }
    Engine *engine = thinker;
    Search *search = &engine->search;
    Board *board = &search->board;
    Random random = random_from(seed);
    board_set_up(board, game);
    search->sees_sequences = true;
    budget->interval = 1 + SLOTS_BETWEEN_CHECKS / board->tracks.slots_a_mark;
    /* A little noise in the order of moves lets the seed break ties. */
    for (int cell = 0; cell < board->lanes; cell++)
        search->history[SIDE_X][cell] = search->history[SIDE_O][cell] =
            random_below(&random, 4 * HISTORY_SCALE);

    int deepest =
        engine->skill < 1 ? skill_handicap(search, game, engine->skill, &random) : MAX_PLY;
    choice_start(choice, PICK_KERNEL(game->rules->cpu, search_glance)(search));
    if (deepest == 0) return;

    size_t bytes = fresh_table_bytes(engine, &engine->search_table, budget);
    if (bytes) table_init(&search->table, engine->search_table.memory, bytes, SEARCH_TABLE_WORDS);
    if (is_worth_solving(engine, budget) && search_then_solve(engine, game, seed, budget, choice))
        return;
    deepen(engine, deepest < engine->depth ? deepest : engine->depth, budget, choice);
    if (engine->skill < 1) trim_line(game, choice);
}
