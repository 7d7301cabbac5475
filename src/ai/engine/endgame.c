#include "ai/engine/endgame.h"

#include "ai/engine/search.h"

static void adopt_verdict(const Game *game, Verdict verdict, Choice *choice) {
    if (verdict.cell != choice->cell) choice_start(choice, verdict.cell);
    int size = verdict.plies > 0 ? WIN - verdict.plies : DECIDED;
    choice->score = verdict.result == DRAWN ? 0 : verdict.result == game->mover ? size : -size;
    choice->result = verdict.result;
    choice->plies = verdict.plies;
    choice->depth = game->rules->cells - game->ply;
}

static bool keeps_result(Solver *solver, const Game *game, int cell, Result result,
                         Budget *budget) {
    GameSpace space;
    Game *next = game_copy(&space.game, game);
    game_play(next, cell);
    return solver_solve(solver, next, true, budget).result == result;
}

bool endgame_settle(Solver *solver, const Game *game, uint64_t seed, Budget *budget, double share,
                    Choice *choice) {
    if (choice->result == PLAYING) {
        Budget part = budget_part(budget, share);
        Verdict verdict = solver_choose(solver, game, true, seed, &part);
        budget_rejoin(budget, &part);
        if (verdict.result == PLAYING) return false;
        bool lost = verdict.result == (Result)opponent(game->mover);
        if (lost || keeps_result(solver, game, choice->cell, verdict.result, budget))
            verdict.cell = choice->cell;
        adopt_verdict(game, verdict, choice);
    }
    if (choice->result != DRAWN) {
        Verdict verdict = solver_choose(solver, game, false, seed, budget);
        if (verdict.result != PLAYING) adopt_verdict(game, verdict, choice);
    }
    return true;
}
