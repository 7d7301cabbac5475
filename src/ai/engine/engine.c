#include "ai/engine/engine.h"

#include <stdlib.h>

#include "ai/engine/skill.h"

enum {
    MIN_TABLE_BYTES = 1024,
    BYTES_PER_NODE = 8,          /* most nodes are leaves, which are not stored */
    BYTES_PER_SECOND = 32 << 20, /* more would take longer to clear than it saves */
    FEW_CELLS = 10,              /* so few are left that one search to the end is quickest */
    ENDGAME_CELLS = 64,          /* with more left, no budget reaches the end */
    FIRST_NARROW_DEPTH = 4,
};

struct Engine {
    Search search;
    double skill;
    int depth;
    void *table_memory;
    size_t table_bytes;
    size_t kept_bytes; /* of a table that may be used again, or 0 */
};

static size_t at_most(size_t bytes, double limit) {
    if (limit < MIN_TABLE_BYTES) limit = MIN_TABLE_BYTES;
    return limit < (double)bytes ? (size_t)limit : bytes;
}

static size_t useful_table_bytes(size_t bytes, int empty, uint64_t nodes, double seconds) {
    if (empty < 32) bytes = at_most(bytes, (double)(64ULL << empty));
    return at_most(at_most(bytes, (double)nodes * BYTES_PER_NODE), seconds * BYTES_PER_SECOND);
}

static void plan(Engine *engine, Carver *carver, const Rules *rules, const EngineOptions *options) {
    Search *search = &engine->search;
    carve(carver, 1, sizeof *engine);
    board_plan(&search->board, rules, carver);
    search->ranks = carve(carver, (size_t)search->board.lanes * MAX_PLY, sizeof(int32_t));
    size_t most = at_most(SIZE_MAX, (double)options->memory);
    engine->table_bytes = useful_table_bytes(most, rules->cells, options->nodes, options->seconds);
    engine->table_memory = carve(carver, engine->table_bytes, 1);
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
    engine->skill = options->skill;
    engine->depth = options->depth;
    engine->kept_bytes = 0;
    return engine;
}

static void prepare_table(Engine *engine, const Budget *budget) {
    Search *search = &engine->search;
    double seconds = budget->deadline - budget_clock();
    size_t bytes =
        useful_table_bytes(engine->table_bytes, search->board.empty, budget->node_limit, seconds);
    if (engine->kept_bytes >= bytes / 2) return;
    table_init(&search->table, engine->table_memory, bytes, SEARCH_TABLE_WORDS);
    bool keeps =
        budget->node_limit == NO_NODE_LIMIT && engine->depth == MAX_PLY && engine->skill == 1;
    engine->kept_bytes = keeps ? bytes : 0;
}

static void adopt_line(const Search *search, int depth, Choice *choice) {
    const Variation *best = &search->frames[0].best;
    if (best->length == 0) return;
    choice->cell = best->cells[0];
    choice->depth = depth;
    choice->score = search->root_score;
    choice->length = best->length;
    memcpy(choice->line, best->cells, best->length * sizeof *best->cells);
}

/* Searches to one depth, in a window around the last score that widens until it holds the new one.
 */
static void search_depth(Search *search, int depth, Choice *choice) {
    bool narrow = depth >= FIRST_NARROW_DEPTH && depth < search->board.empty;
    int margin = narrow ? P(30, 25) : 2 * UNBOUNDED;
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

static int plies_to_end(const Choice *choice) {
    int size = abs((int)choice->score);
    return size >= DECIDED ? WIN - size : 0;
}

/* Returns whether the last search was exact. */
static bool deepen(Search *search, int deepest, Choice *choice) {
    const Board *board = &search->board;
    bool forced = !board->misere && board_count(board, opponent(board->mover), COMPLETION);
    for (int depth = 1; depth <= deepest; depth++) {
        search_depth(search, depth, choice);
        if (search->budget->spent) return false;
        if (depth >= board->empty) return true;
        int plies = plies_to_end(choice);
        bool settled = plies > 0 && depth >= plies;
        if ((settled || forced) && board->empty > ENDGAME_CELLS) return false;
        if ((settled || board->empty <= FEW_CELLS) && deepest >= board->empty)
            depth = board->empty - 1;
    }
    return false;
}

void engine_choose(void *thinker, const Game *game, uint64_t seed, Budget *budget, Choice *choice) {
    Engine *engine = thinker;
    Search *search = &engine->search;
    Board *board = &search->board;
    Random random = random_from(seed);
    board_set_up(board, game);
    search->budget = budget;
    search->sees_sequences = true;
    /* A node's work grows with the slots that a mark changes. */
    budget->interval = 1 + (256ULL << 12) / (4096 + 16ULL * board->tracks.slot_count /
                                                        board->cells * game->rules->longest_line);
    /* A little noise in the order of moves makes the seed break ties. */
    for (int cell = 0; cell < board->lanes; cell++)
        search->history[SIDE_X][cell] = search->history[SIDE_O][cell] =
            random_below(&random, 4 * HISTORY_SCALE);

    int deepest =
        engine->skill < 1 ? skill_handicap(search, game, engine->skill, &random) : MAX_PLY;
    choice_start(choice, PICK_KERNEL(game->rules->cpu, search_glance)(search));
    if (deepest == 0) return;
    prepare_table(engine, budget);
    bool exact = deepen(search, deepest < engine->depth ? deepest : engine->depth, choice);

    if (engine->skill < 1) return; /* what it overlooked may change the result */
    choice->plies = plies_to_end(choice);
    if (choice->plies > 0)
        choice->result = (Result)(choice->score > 0 ? game->mover : opponent(game->mover));
    else if (exact)
        choice->result = DRAWN;
}
