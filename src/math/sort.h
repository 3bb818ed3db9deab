/* One stable sort, for depths and for places. */
#pragma once

#include <camber/types.h>

struct ranked {
    uint32_t key;
    uint32_t index;
};

/* Sorts by rising key, and keeps the order of equal keys. `spare` holds as many as `items`. */
void sort_ranked(struct ranked *items, struct ranked *spare, size_t count);

/* A key that rises as the float does. */
uint32_t key_of_float(float value);

/* Orders points so that neighbours in the list are neighbours in space. `points` are `stride` bytes
 * apart. Returns an array to free, or NULL without memory. */
struct ranked *sort_by_place(const cb_vec3 *points, size_t stride, size_t count);
