/* One stable sort, for depths and for places. */
#pragma once

#include <camber/types.h>
#include <float.h>
#include <string.h>

struct ranked {
    uint32_t key;
    uint32_t index;
};

/* Sorts by rising key, and keeps the order of equal keys. `spare` holds as many as `items`. */
void sort_ranked(struct ranked *items, struct ranked *spare, size_t count);

/* A key that rises as the float does. Positive floats order as their bits do, and negative ones the
 * other way round. The clamp removes NaN, whose bits differ between CPUs, and adding zero removes
 * −0. */
static inline uint32_t key_of_float(float value)
{
    const float above = value > -FLT_MAX ? value : -FLT_MAX;
    const float finite = (above < FLT_MAX ? above : FLT_MAX) + 0.0F;
    uint32_t bits;
    memcpy(&bits, &finite, sizeof bits);
    return bits >> 31 ? ~bits : bits | 0x80000000U;
}

/* Orders points so that neighbours in the list are neighbours in space. `points` are `stride` bytes
 * apart. Returns an array to free, or NULL without memory. */
struct ranked *sort_by_place(const cb_vec3 *points, size_t stride, size_t count);
