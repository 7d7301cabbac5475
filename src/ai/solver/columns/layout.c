#include "ai/solver/columns/layout.h"

#include "ai/solver/memo.h"

static int bits_of(const Shape *shape) {
    return shape->width * (shape->height + 1);
}

static int words_of(const Shape *shape) {
    return (bits_of(shape) + 63) / 64;
}

bool columns_suit(const Rules *rules) {
    const Shape *shape = &rules->shape;
    return shape->gravity && !shape->misere && !shape->exact &&
           bits_of(shape) <= COLUMNS_MAX_BITS && shape->height >= COLUMNS_MIN_HEIGHT &&
           shape->height <= COLUMNS_MAX_HEIGHT && shape->k >= COLUMNS_MIN_K &&
           shape->k <= COLUMNS_MAX_K;
}

static size_t layout_size(const Rules *rules) {
    (void)rules;
    return sizeof(Columns);
}

static size_t space_size(const Rules *rules) {
    return (rules->cells + 1) * COLUMNS_FRAME_BYTES(words_of(&rules->shape));
}

static bool covers(const void *layout, const Game *game) {
    (void)layout, (void)game;
    return true;
}

static void repeat(Pattern *pattern, int words) {
    for (int i = words; i < WIDEST_VECTOR_WORDS; i++) pattern->words[i] = pattern->words[i - words];
}

static Search *pick_search(const Rules *rules, int words) {
    if (rules->shape.k == 4)
        return words == 1 ? PICK_KERNEL(rules->cpu, search_columns_1)
                          : PICK_KERNEL(rules->cpu, search_columns_2);
    return words == 1 ? PICK_KERNEL(rules->cpu, search_columns_1_any_k)
                      : PICK_KERNEL(rules->cpu, search_columns_2_any_k);
}

static Plan lay_out(void *block, const Game *game) {
    const Shape *shape = &game->rules->shape;
    const int width = shape->width, height = shape->height, words = words_of(shape);
    Columns *layout = block;
    *layout = (Columns){
        .width = width,
        .height = height,
        .k = shape->k,
        .cells = width * height,
        .narrow = bits_of(shape) + NARROW_PAYLOAD_BITS <= 64,
    };
    for (int x = 0; x < width; x++) {
        const int bottom = x * (height + 1);
        set_add(layout->bottom.words, bottom);
        set_add(layout->top.words, bottom + height - 1);
        set_add(layout->guards.words, bottom + height);
        for (int depth = 0; depth < height; depth++) {
            int place = bottom + height - 1 - depth;
            const int cell = depth * width + x;
            for (int four = 0; four < 16; four++)
                if (four >> cell % 4 & 1) set_add(layout->places[cell / 4][four], place);
            set_add(layout->board.words, place);
            set_add(layout->columns + x * words, place);
            if (depth % 2 == 0) set_add(layout->upper.words, place);
        }
        layout->centrality[x * words] = x < width - 1 - x ? x : width - 1 - x;
    }
    Pattern *patterns[] = {&layout->board, &layout->bottom, &layout->guards, &layout->upper,
                           &layout->top};
    for (size_t i = 0; i < sizeof patterns / sizeof(Pattern *); i++) repeat(patterns[i], words);
    return (Plan){pick_search(game->rules, words), layout->narrow ? 1 : 1 + words};
}

static void set_root(void *block, const Game *game) {
    Columns *layout = block;
    layout->roots++;
    for (int i = 0; i < 2; i++) {
        const Word *marks = game_marks(game, game->mover ^ i);
        Word low = 0, high = 0;
        for (unsigned cell = 0; cell < (unsigned)layout->cells; cell += 4) {
            const Word *bits = layout->places[cell / 4][marks[cell / 64] >> cell % 64 & 15];
            low |= bits[0], high |= bits[1];
        }
        layout->root[i][0] = low, layout->root[i][1] = high;
    }
}

const Board COLUMNS = {layout_size, space_size, covers, lay_out, set_root};
