#include "ai/playout.h"

#include "ai/rollout.h"

ALWAYS_INLINE void play(const Game *game, Random *source, int count, uint64_t *totals,
                        Method method) {
    const Rules *rules = game->rules;
    const WinTest test = win_test(rules);
    Store stores[4];
    const Marks mover_start = marks_of(&test, game, game->mover, &stores[0], method);
    const Marks waiter_start = marks_of(&test, game, opponent(game->mover), &stores[1], method);

    int first_moves[MAX_CELLS], spare_moves[MAX_CELLS], move_count = list_moves(game, first_moves);
    Random random = *source;
    int mover_lines = 0, waiter_lines = 0;
    for (int i = 0; i < count; i++) {
        Marks mover = copy_marks(rules, &mover_start, &stores[2], method);
        Marks waiter = copy_marks(rules, &waiter_start, &stores[3], method);
        int *moves = method.gravity ? memcpy(spare_moves, first_moves, move_count * sizeof(int))
                                    : first_moves;
        Ending ending = roll_out(&test, &mover, &waiter, moves, move_count, &random, method);
        mover_lines += ending == MOVER_COMPLETES;
        waiter_lines += ending == WAITER_COMPLETES;
    }
    *source = random;
    totals[line_result(rules, game->mover)] += mover_lines;
    totals[line_result(rules, opponent(game->mover))] += waiter_lines;
    totals[DRAWN] += count - mover_lines - waiter_lines;
}

void KERNEL(playouts)(const Game *game, Random *random, int count, uint64_t totals[3]) {
    if (game->result != PLAYING)
        totals[game->result] += count;
    else if (count >= MIN_SLICED_COUNT && game->rules->cells <= MAX_SLICED_CELLS)
        KERNEL(sliced_playouts)(game, random, count, totals);
    else
        WITH_METHOD(game->rules, play, game, random, count, totals);
}
