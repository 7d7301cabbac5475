#include "ai/perfect.h"

#include "ai/carver.h"
#include "ai/policy.h"
#include "ai/solver/solver.h"

typedef struct {
    void *solver, *table;
} Parts;

static Parts plan(Carver *carver, const Rules *rules, const Perfect *options) {
    carve(carver, 1, sizeof *options);
    void *solver = carve(carver, solver_size(rules, options->threads), 1);
    return (Parts){solver, carve(carver, options->table_bytes, 1)};
}

size_t perfect_size(const Rules *rules, const Perfect *options) {
    Carver carver = {0};
    plan(&carver, rules, options);
    return carver.used;
}

Perfect *perfect_start(void *block, const Perfect *options) {
    return memcpy(block, options, sizeof *options);
}

void perfect_choose(void *thinker, const Game *game, uint64_t seed, Budget *budget,
                    Choice *choice) {
    const Perfect *perfect = thinker;
    choice_start(choice, policy_choose(&(Policy){POLICY_LINES}, game, seed));
    Parts parts = plan(&(Carver){thinker, 0}, game->rules, perfect);
    Solver *solver = solver_init(parts.solver, game->rules, perfect->threads);
    solver_set_table(solver, parts.table,
                     useful_table_bytes(perfect->table_bytes, game->rules->cells - game->ply,
                                        budget->node_limit, budget->deadline - budget_clock()));
    Verdict verdict = solver_choose(solver, game, false, seed, budget);
    if (verdict.result == PLAYING) return;
    choice_start(choice, verdict.cell);
    choice->result = verdict.result;
    choice->plies = verdict.plies;
}
