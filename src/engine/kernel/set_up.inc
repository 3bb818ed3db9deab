/* Setting up a round of a tile's triangles, a vector of them at a time.
 *
 * A small triangle is drawn in patches, which are one strip wide. A patch is several vectors, its
 * parts: those of a stamp, or the subsamples of one vector of pixels. */
#pragma once

#include "engine/kernel/depth_test.inc"
#include "engine/kernel/edges.inc"

enum { MOST_PARTS = 4 };

/* A pair is an x and a y, in the halves of a word. */
struct round {
    _Alignas(64) int32_t numbers[ROUND_ROOM];
    int32_t x[3][ROUND_ROOM], y[3][ROUND_ROOM]; /* from each corner to the tile's first sample */
    float nearness[3][ROUND_ROOM];
    float at[ROUND_ROOM], dx[ROUND_ROOM], dy[ROUND_ROOM], least[ROUND_ROOM], most[ROUND_ROOM];
    int32_t corner[ROUND_ROOM], size[ROUND_ROOM]; /* pairs: of the box, in samples and in patches */

    /* Of small triangles: each edge's pair of steps, and its function in the tile's first patch, at
     * the first lane of each part and at the best lane of any. */
    int32_t steps[3][ROUND_ROOM], values[MOST_PARTS][3][ROUND_ROOM], best[3][ROUND_ROOM];
    int count;
};

/* In a corner. */
enum { IS_LARGE = INT32_MIN, PLACE_IN_TILE = 0x10001 * (TILE - 1) };

/* The triangles of a round that is still to be set up, and the places of their corners. */
struct chosen {
    int32_t numbers[ROUND_ROOM];
    uint32_t places[3][ROUND_ROOM];
    int count;
};

/* How many of a small edge's steps make one sample. */
INLINE int grain_of(enum raster_mode mode)
{
    return mode & SUBSAMPLED ? SUBPIXELS / EIGHTH : 1;
}

INLINE int patch_rows_of(enum raster_mode mode)
{
    return mode & SUBSAMPLED ? VECTOR_ROWS : STRIP;
}

/* Past this, blocks are faster. They gain less where a patch has more to do. */
INLINE int most_patches_in(enum raster_mode mode)
{
    return mode & SUBSAMPLED ? MOST_PATCHES : MOST_PATCHES / 2;
}

INLINE int parts_of(enum raster_mode mode)
{
    return patch_rows_of(mode) / VECTOR_ROWS * subsamples_of(mode);
}

/* From the centre of a patch's first pixel to the first lane of a part, in steps. */
INLINE struct lane_offset part_offset(enum raster_mode mode, int part)
{
    return mode & SUBSAMPLED ? subsample_offset(mode, part)
                             : (struct lane_offset){splat_int(0), splat_int(part * VECTOR_ROWS)};
}

/* The pair of steps to the place in a patch where an edge function is greatest. */
INLINE word best_in_patch(enum raster_mode mode, integer right, integer down)
{
    const int reach = mode & SUBSAMPLED ? SUBSAMPLE_REACH / EIGHTH : 0;
    return join_halves(choose_int(less_int(right, splat_int(0)), splat_int(-reach),
                                  splat_int((STRIP - 1) * grain_of(mode) + reach)),
                       choose_int(less_int(down, splat_int(0)), splat_int(-reach),
                                  splat_int((patch_rows_of(mode) - 1) * grain_of(mode) + reach)));
}

INLINE struct depth_plane depth_in(const struct round *round, size_t i)
{
    return (struct depth_plane){{splat(round->at[i]), splat(round->dx[i]), splat(round->dy[i])},
                                splat(round->least[i]),
                                splat(round->most[i])};
}

INLINE void set_up_depth(const struct tile *tile, struct triangle triangle, struct round *to,
                         int at)
{
    struct depth_plane depth =
        depth_plane_of(&triangle, barycentric_of(&triangle, signed_area(&triangle)));
    if (tile->wave->pass->is_shadow)
        depth = push_from_light(&tile->wave->pass->uniforms->sun, depth);
    store(to->at + at, depth.nearness.at);
    store(to->dx + at, depth.nearness.dx);
    store(to->dy + at, depth.nearness.dy);
    store(to->least + at, depth.least);
    store(to->most + at, depth.most);
}

/* The values in `edges` are those at the `corner` of the box. */
INLINE void set_up_edge(enum raster_mode mode, const struct small_edges *edges, int i, word corner,
                        struct round *to, int at)
{
    const word steps = edges->steps[i];
    const integer value = edges->values[i] - pair_dot(steps, corner * (uint32_t)grain_of(mode));
    store_int(to->steps[i] + at, (integer)steps);
    store_int(to->best[i] + at,
              value + pair_dot(steps, best_in_patch(mode, edges->right[i], edges->down[i])));
    UNROLLED for (int part = 0; part < parts_of(mode); part++)
    {
        const struct lane_offset offset = part_offset(mode, part);
        store_int(to->values[part][i] + at,
                  value + pair_dot(steps, join_halves(offset.right, offset.down)));
    }
}

INLINE void set_up_coverage(const struct tile *tile, enum raster_mode mode,
                            struct triangle triangle, struct round *to, int at)
{
    const struct rectangle own = {0, 0, tile->samples.right - tile->samples.left,
                                  tile->samples.bottom - tile->samples.top};
    const struct area box =
        samples_about(&triangle, mode & SUBSAMPLED ? SUBSAMPLE_REACH : 0, splat_area(own));
    const int rows = patch_rows_of(mode);
    const integer left = box.left & -STRIP, top = box.top & -STRIP; /* of a stamp */
    const word corner = join_halves(left, top);
    const word across = (word)(box.right - left + STRIP - 1) / STRIP;
    const word down = (word)(box.bottom - top + rows - 1) / (uint32_t)rows;
    const struct small_edges edges = small_edges_of(&triangle, left, top, mode & SUBSAMPLED);
    const integer patches = pair_dot(across, down);
    const mask is_small = edges.fit & less_int(patches, splat_int(most_patches_in(mode) + 1));
    store_int(to->corner + at,
              (integer)corner | choose_int(is_small, splat_int(0), splat_int(IS_LARGE)));
    store_int(to->size + at, (integer)(across | down << 16));
    UNROLLED for (int i = 0; i < 3; i++) set_up_edge(mode, &edges, i, corner, to, at);
}

/* The last vector is filled out with the first triangle. */
LOOP void locate_corners(const struct tile *tile, struct chosen *chosen)
{
    const int count = chosen->count;
    store_int(chosen->numbers + count, load_splat(chosen->numbers));
    for (int at = 0; at < count; at += LANES) {
        const struct quad entry = entries_of(tile, load_int(chosen->numbers + at));
        UNROLLED for (int k = 0; k < 3; k++)
            store_int(chosen->places[k] + at, corner_places(entry, k));
    }
}

INLINE void prefetch_corners(const uint32_t *arena, const struct chosen *chosen, size_t i)
{
    UNROLLED for (int k = 0; k < 3; k++) __builtin_prefetch(arena + chosen->places[k][i]);
}

INLINE void gather_corners(const struct tile *tile, struct chosen *from, struct round *to)
{
    const integer left = sample_center(splat_int(tile->samples.left));
    const integer top = sample_center(splat_int(tile->samples.top));
    const uint32_t *arena = tile->wave->arena;
    const int count = to->count = from->count;
    memcpy(to->numbers, from->numbers, sizeof to->numbers);
    for (int at = 0; at < count; at += LANES) {
        UNROLLED for (int i = 0; i < 3; i++)
        {
            const struct snapped corner = snapped_of(gather_spilled(arena, from->places[i] + at));
            store_int(to->x[i] + at, left - corner.x);
            store_int(to->y[i] + at, top - corner.y);
            store(to->nearness[i] + at, corner.nearness);
        }
    }
}

/* As if the tile were at the origin. */
INLINE struct triangle triangle_in(const struct round *round, int at)
{
    struct triangle triangle;
    UNROLLED for (int i = 0; i < 3; i++) triangle.corners[i] =
        (struct snapped){SUBPIXELS / 2 - load_int(round->x[i] + at),
                         SUBPIXELS / 2 - load_int(round->y[i] + at), load(round->nearness[i] + at)};
    return triangle;
}

/* Each step is a loop of its own. One long one would be a chain of results that wait for each
 * other, with more in it than the CPU can look ahead. */
LOOP void set_up_round(const struct tile *tile, struct chosen *chosen, struct round *round)
{
    gather_corners(tile, chosen, round);
    const int count = round->count;
    for (int at = 0; at < count; at += LANES)
        set_up_depth(tile, triangle_in(round, at), round, at);
    if (is_multisampled(tile))
        for (int at = 0; at < count; at += LANES)
            set_up_coverage(tile, SUBSAMPLED, triangle_in(round, at), round, at);
    else
        for (int at = 0; at < count; at += LANES)
            set_up_coverage(tile, AT_CENTERS, triangle_in(round, at), round, at);
}
