/* The geometry of a grid: places, directions and symmetries. */
#ifndef TICTACTOE_GRID_H
#define TICTACTOE_GRID_H

#include "core/rules.h"

/* A place on the grid, or a step across it. */
typedef struct {
    int x, y, z;
} Point;

static inline int grid_cells(const Shape *shape) {
    return shape->width * shape->height * shape->layers;
}

static inline Point grid_point(const Shape *shape, int cell) {
    int row = cell / shape->width;
    return (Point){cell % shape->width, row % shape->height, row / shape->height};
}

/* NO_CELL off the board. */
static inline int grid_cell(const Shape *shape, Point at) {
    if (at.x < 0 || at.x >= shape->width || at.y < 0 || at.y >= shape->height || at.z < 0 ||
        at.z >= shape->layers)
        return NO_CELL;
    return at.x + shape->width * (at.y + shape->height * at.z);
}

static inline Point grid_walk(Point from, Point step, int steps) {
    return (Point){from.x + step.x * steps, from.y + step.y * steps, from.z + step.z * steps};
}

/* The directions that a line fits in, each leading to higher cells. Returns how many. */
int grid_directions(const Shape *shape, Point directions[MAX_DIRECTIONS]);

int grid_lines_along(const Shape *shape, Point direction);

/* Writes a map of the cells for each rotation and reflection that keeps the rules, the identity
 * first, and returns how many. With `maps` NULL it only counts. */
int grid_symmetries(const Shape *shape, uint16_t *maps);

#endif
