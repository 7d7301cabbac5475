#include "core/grid.h"

static int starts_along(int size, int step, int k) {
    if (step == 0) return size;
    return size >= k ? size - k + 1 : 0;
}

int grid_lines_along(const Shape *shape, Point direction) {
    return starts_along(shape->width, direction.x, shape->k) *
           starts_along(shape->height, direction.y, shape->k) *
           starts_along(shape->layers, direction.z, shape->k);
}

int grid_directions(const Shape *shape, Point directions[MAX_DIRECTIONS]) {
    int count = 0;
    /* Of a cube's 27 cells, the 13 after its centre are the forward steps. */
    for (int i = 27 - MAX_DIRECTIONS; i < 27; i++) {
        Point step = {i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
        if (grid_lines_along(shape, step) > 0) directions[count++] = step;
    }
    return shape->k == 1 ? 1 : count; /* a single cell is the same line in every direction */
}

/* Axis i of the image is axis order[i] of the board, reversed if bit i of `flips` is set. */
static bool is_symmetry(const Shape *shape, const int order[3], int flips) {
    const int sizes[3] = {shape->width, shape->height, shape->layers};
    for (int i = 0; i < 3; i++) {
        bool moved = order[i] != i || (flips >> i & 1);
        bool pinned = sizes[i] == 1 || shape->k == 0 || (shape->gravity && i == 1);
        if (sizes[order[i]] != sizes[i] || (moved && pinned)) return false;
    }
    return true;
}

static void write_symmetry(const Shape *shape, const int order[3], int flips, uint16_t *map) {
    const int sizes[3] = {shape->width, shape->height, shape->layers};
    int strides[3], origin = 0;
    for (int i = 0, stride = 1; i < 3; stride *= sizes[i++]) {
        bool flipped = flips >> i & 1;
        strides[order[i]] = flipped ? -stride : stride;
        if (flipped) origin += (sizes[i] - 1) * stride;
    }
    for (int z = 0; z < sizes[2]; z++)
        for (int y = 0; y < sizes[1]; y++)
            for (int x = 0; x < sizes[0]; x++)
                *map++ = (uint16_t)(origin + x * strides[0] + y * strides[1] + z * strides[2]);
}

int grid_symmetries(const Shape *shape, uint16_t *maps) {
    static const int orders[6][3] = {{0, 1, 2}, {1, 0, 2}, {0, 2, 1},
                                     {2, 1, 0}, {1, 2, 0}, {2, 0, 1}};
    int count = 0;
    for (int i = 0; i < MAX_SYMMETRIES; i++) {
        if (!is_symmetry(shape, orders[i / 8], i % 8)) continue;
        if (maps) write_symmetry(shape, orders[i / 8], i % 8, &maps[count * grid_cells(shape)]);
        count++;
    }
    return count;
}
