/* A tile's samples while it is drawn, small enough to stay in cache.
 *
 * They are stored in upright strips four samples wide, so that a vector of any width is a compact
 * block of the picture: 4 × 1, 4 × 2 or 4 × 4. */
#pragma once

#include "engine/bins.h"
#include "pipeline/interpolate.h"

enum {
    STRIP = 4,
    STRIP_SAMPLES = STRIP * TILE,
    VECTOR_ROWS = LANES / STRIP,
    QUEUE = 256, /* it is shaded once it has this many samples, or this many origins */
    QUEUE_ORIGINS = 64,
    QUEUE_VECTORS = (QUEUE + STRIP_SAMPLES) / LANES + 1,
    ORIGIN_ROOM = QUEUE_ORIGINS + STRIP_SAMPLES / LANES
};

/* The lanes of one vector of the tile that were queued, from `first` on. */
struct origin {
    mask lanes;
    int32_t sample, first;
};

struct filled {
    int samples, origins;
};

/* Samples that wait to be shaded, all with one shader. They are packed from any triangles, so that
 * the vectors are full however small or ragged those are. */
struct queue {
    _Alignas(64) int32_t keys[QUEUE_VECTORS * LANES]; /* triangle × TILE_SAMPLES + sample */
    struct origin origins[ORIGIN_ROOM];
    real nearness[ORIGIN_ROOM]; /* of masked samples */

    /* What each step of shading hands to the next. */
    real slots[SLOTS][QUEUE_VECTORS];
    real depths[QUEUE_VECTORS], sun[QUEUE_VECTORS];
    integer levels[QUEUE_VECTORS];
    struct tap taps[2][QUEUE_VECTORS];
    word colors[QUEUE_VECTORS];
    bool has_two_taps[QUEUE_VECTORS];

    const struct shader *shader;
    struct filled filled;
};

/* The triangles of one vector's lanes. Neighbouring vectors often have the same ones. */
struct loaded {
    integer numbers;
    integer x, y; /* from the first corner to the tile's first sample */
    struct interpolator interpolator;
    real facing;
    struct varying varyings[SLOTS];
};

/* One of the vectors in which a run is left showing. */
struct showing {
    int32_t sample, next;
};

struct tile {
    _Alignas(64) float nearness[TILE_SAMPLES];
    int32_t owners[TILE_SAMPLES]; /* the triangle that is nearest so far, or 0 */
    uint32_t colors[TILE_SAMPLES];
    int32_t draws[TILE_SAMPLES];
    float floors[PATCHES * PATCHES + MOST_LANES]; /* see hidden.h */
    struct queue queue;
    struct loaded loaded;
    const struct wave *wave;
    struct worker *worker;
    struct rectangle samples;
    struct tile_list list;
    int32_t order[TILE_TRIANGLES + MOST_LANES];
    struct ranked by_depth[2 * TILE_TRIANGLES];
    struct showing showings[TILE_SAMPLES + 1];
};

INLINE int sample_at(int x, int y)
{
    return (x & -STRIP) * TILE + y * STRIP + (x & (STRIP - 1));
}

INLINE integer column_of(integer sample)
{
    return (sample >> TILE_SHIFT & (TILE - STRIP)) | (sample & (STRIP - 1));
}

INLINE integer row_of(integer sample)
{
    return sample >> 2 & (TILE - 1);
}

/* The depth test for triangles that come out of order: at equal depth the earlier one wins. */
INLINE mask is_in_front(real nearness, integer triangle, real other, integer owner)
{
    return less(other, nearness) | (at_most(other, nearness) & less_int(triangle, owner));
}

INLINE integer place_in(struct quad entries, int corner)
{
    return (integer)corner_place(entries.at[0], entries.at[1], entries.at[3], corner);
}
