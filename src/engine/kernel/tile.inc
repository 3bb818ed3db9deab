/* A tile's samples while it is drawn, small enough to stay in cache.
 *
 * They are stored in upright strips four samples wide, so that a vector of any width is a compact
 * piece of the picture: 4 × 1, 4 × 2 or 4 × 4. With multisampling, each such vector of pixels has
 * four vectors of subsamples, one after the other.
 *
 * A key names one triangle at one sample, or at the vector that starts there, or with IS_BLOCK at
 * the block that does. */
#pragma once

#include "engine/bins.h"
#include "engine/kernel/owners.inc"
#include "engine/kernel/sifting.inc"
#include "shading/fragment_stage.h"

enum {
    STRIP = 4,
    STRIP_SAMPLES = STRIP * TILE,
    VECTOR_ROWS = LANES / STRIP,
    TILE_SUBSAMPLES = SUBSAMPLES * TILE_SAMPLES,
    STAMP_SAMPLES = STRIP * STRIP,
    TILE_VECTORS = TILE_SAMPLES / LANES,

    /* A window has a lane for each of some neighbouring stamps, or patches: four to a strip. */
    WINDOW_ROWS = 4,
    WINDOW_STRIPS = LANES / WINDOW_ROWS,
    STAMP_ROOM = (STAMPS + WINDOW_STRIPS + 1) * STAMPS, /* windows and blocks reach past the last */

    ROUND = 64, /* triangles that are set up together */
    ROUND_ROOM = ROUND + MOST_LANES,

    /* In the box of a small triangle. One of w × h patches has at most w (h + 3) / 4 windows. */
    MOST_PATCHES = 128,
    MOST_WINDOWS = (MOST_PATCHES + 3 * STAMPS) / WINDOW_ROWS,
    WINDOW_ROOM = ROUND * MOST_WINDOWS + 2 * MOST_LANES,

    BLOCK = 8, /* a large triangle is drawn in squares of this side */
    BLOCK_VECTORS = BLOCK * BLOCK / LANES,
    VECTORS_DOWN = BLOCK / VECTOR_ROWS, /* in each of its strips */
    IS_BLOCK = 1,
    REST_OF_BLOCK = -1,

    QUEUE = 256, /* it is shaded once it has this many samples */
    QUEUE_ROOM = QUEUE + BLOCK * BLOCK + MOST_LANES,
    MANY_WINS = 2 * TILE_SUBSAMPLES, /* with more, they are pruned before the next round */
    WINS_ROOM = MANY_WINS + ROUND * TILE_VECTORS + MOST_LANES,
    INTERPOLATOR_WORDS = sizeof(struct interpolator) / sizeof(real)
};

_Static_assert(QUEUE_ROOM <= MOST_FRAGMENTS * LANES, "the queue may overshoot by a block");
_Static_assert(TILE_TRIANGLES < INT32_MAX / TILE_SAMPLES, "a key holds a triangle and a sample");

/* How full the queue is, and how many wins there are. A loop takes a copy, which can stay in
 * registers, and puts it back afterwards. */
struct tally {
    size_t samples, vectors, wins;
};

struct varying_columns {
    float at[QUEUE_ROOM], to_one[QUEUE_ROOM], to_two[QUEUE_ROOM];
};

/* triangle_table.inc says what this is for. */
struct triangle_table {
    _Alignas(64) int32_t x[QUEUE_ROOM], y[QUEUE_ROOM]; /* from the first corner to the tile */
    float facing[QUEUE_ROOM], interpolator[INTERPOLATOR_WORDS][QUEUE_ROOM];
    struct varying_columns varyings[SLOTS + 3]; /* of the slots that are needed, side by side */
    int32_t ends[QUEUE_ROOM];                   /* of each one's samples in the queue */
    int32_t lone;                               /* its triangle if it has only one, or 0 */
};

/* Samples that wait to be shaded, all with one state. They are packed from one triangle after
 * another, so that the vectors are full however small or ragged those are. */
struct queue {
    struct fragment fragments[MOST_FRAGMENTS];
    struct triangle_table table;
    int32_t keys[QUEUE_ROOM]; /* a whole block has only its first, and then REST_OF_BLOCK */
    struct fragment_outputs outputs;
    word instances[MOST_FRAGMENTS], normals[MOST_FRAGMENTS];

    /* Of each vector that they came from. */
    real nearness[QUEUE_ROOM * SUBSAMPLES]; /* where depth is still to be settled */
    uint32_t lanes[QUEUE_ROOM];             /* a bit for each that was queued */
    int32_t sources[QUEUE_ROOM];            /* its key */
    int32_t starts[QUEUE_ROOM];             /* of its samples, among the keys */

    size_t padding; /* keys that only fill out a vector */
    const struct render_state *state;
    struct render_state reduced; /* the same, less what these samples turn out not to need */
};

/* What a multisampled tile must keep from one wave to the next. */
struct subsamples {
    _Alignas(64) float nearness[TILE_SUBSAMPLES];
    uint32_t colors[TILE_SUBSAMPLES];
    bool is_split[TILE_VECTORS]; /* subsamples.inc says what that means */
};

struct tile {
    _Alignas(64) uint32_t layers[LAYERS][TILE_SAMPLES];
    int32_t visibility[TILE_SUBSAMPLES]; /* the triangle that is nearest so far, or 0 */
    float hierarchical_z[STAMP_ROOM];
    _Alignas(64) int32_t visits[WINDOW_ROOM * LANES];
    struct queue queue;
    struct tally tally;
    bool has_hierarchical_z; /* that is worth a look */
    int drawn_since;         /* its last update, in small triangles or their like */
    size_t held_blocks;      /* that opaque triangles have been drawn in */
    const struct wave *wave;
    struct worker *worker;
    struct rectangle samples;
    struct tile_list list;
    int32_t order[TILE_TRIANGLES + MOST_LANES];
    struct ranked by_depth[2 * TILE_TRIANGLES];

    /* The keys of the vectors and blocks in which an opaque triangle has won, by triangle. */
    int32_t wins[WINS_ROOM];

    struct subsamples subsamples;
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

/* The same in subpixels, from fewer steps. One product moves both parts of the column into
 * place: bits 0 and 1 go up by 8, and bits 8 to 11 by 2. */
INLINE integer subpixels_right(integer sample)
{
    const word parts = (word)sample & (TILE_SAMPLES - STRIP_SAMPLES + STRIP - 1);
    return (integer)pair_multiply(parts, splat_word(1 << 8 | 1 << 2)) & (TILE - 1) * SUBPIXELS;
}

INLINE integer subpixels_down(integer sample)
{
    return (sample & (STRIP_SAMPLES - STRIP)) * (SUBPIXELS / STRIP);
}

/* From a block's first sample to that of one of its vectors. */
INLINE int vector_of_block(int vector)
{
    return vector / VECTORS_DOWN * STRIP_SAMPLES + vector % VECTORS_DOWN * LANES;
}

INLINE size_t sample_in(int32_t key)
{
    return (uint32_t)key % TILE_SAMPLES;
}

INLINE integer triangles_in(integer keys)
{
    return keys >> 2 * TILE_SHIFT;
}

INLINE struct quad entries_of(const struct tile *tile, integer triangles)
{
    return gather_quad(tile->list.entries, triangles * ENTRY_WORDS);
}

INLINE integer corner_places(struct quad entries, int corner)
{
    return (integer)CORNER_PLACE(entries.at[0], entries.at[1], entries.at[3], corner);
}

/* Where one subsample is of the vector of pixels at `at`, if each has `count`. */
INLINE size_t subsample_at(size_t at, int subsample, int count)
{
    return at * (size_t)count + (size_t)subsample * LANES;
}

INLINE bool is_multisampled(const struct tile *tile)
{
    return tile->wave->pass->view->is_multisampled;
}

INLINE float *depths_of(struct tile *tile, bool of_subsamples)
{
    return of_subsamples ? tile->subsamples.nearness : (void *)tile->layers[LAYER_NEARNESS];
}

INLINE void write_layer(void *layer, size_t at, integer values, mask chosen)
{
    int32_t *words = (int32_t *)layer + at;
    store_int(words, choose_int(chosen, values, load_int(words)));
}

/* The depth test for triangles that come out of order: at equal depth the earlier one wins. */
INLINE mask is_in_front(real nearness, integer triangle, real other, integer visible)
{
    return less(other, nearness) | (at_most(other, nearness) & less_int(triangle, visible));
}

/* The lanes of the vector at `at` in which a triangle is visible, at any of `count` subsamples. */
INLINE mask lanes_showing(const struct tile *tile, size_t at, integer number, int count)
{
    mask shows = no_lanes();
    UNROLLED for (int i = 0; i < count; i++) shows |=
        equal_int(load_int(tile->visibility + subsample_at(at, i, count)), number);
    return shows;
}
