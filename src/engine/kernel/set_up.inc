/* Setting up a round of a tile's triangles, a vector of them at a time.
 *
 * A small triangle is drawn in patches, which are one strip wide. A patch is several vectors, its
 * parts: those of a stamp, or the subsamples of one vector of pixels. */
#pragma once

#include "engine/kernel/depth_test.inc"
#include "engine/kernel/edges.inc"

enum {
    MOST_PARTS = 4,
    MOST_PATCHES = 128 /* in the box of a small triangle */
};

/* A pair is an x and a y, in the halves of a word. */
struct round {
    _Alignas(64) int32_t numbers[ROUND_ROOM];
    int32_t x[3][ROUND_ROOM], y[3][ROUND_ROOM];   /* from each corner to the tile's first sample */
    int32_t corner[ROUND_ROOM], size[ROUND_ROOM]; /* pairs: of the box, in samples and in patches */
    int32_t patches[ROUND_ROOM];                  /* in the box, or 0 if the triangle is large */
    float at[ROUND_ROOM], dx[ROUND_ROOM], dy[ROUND_ROOM], least[ROUND_ROOM], most[ROUND_ROOM];

    /* Of small triangles: each edge's pair of steps, and its function in the tile's first patch, at
     * the first lane of each part and at the best lane of any. */
    int32_t steps[3][ROUND_ROOM], values[MOST_PARTS][3][ROUND_ROOM], best[3][ROUND_ROOM];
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

INLINE void set_up_depth(const struct tile *tile, const struct triangle *triangle, struct round *to,
                         int at)
{
    struct depth_plane depth =
        depth_plane_of(triangle, barycentric_of(triangle, signed_area(triangle)));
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
                            const struct triangle *triangle, struct round *to, int at)
{
    const struct rectangle own = tile->samples;
    const struct area box =
        samples_about(triangle, mode & SUBSAMPLED ? SUBSAMPLE_REACH : 0, splat_area(own));
    const int rows = patch_rows_of(mode);
    const integer left = (box.left - own.left) & -STRIP, top = (box.top - own.top) & -rows;
    const word corner = join_halves(left, top);
    const word across = (word)(box.right - own.left - left + STRIP - 1) / STRIP;
    const word down = (word)(box.bottom - own.top - top + rows - 1) / (uint32_t)rows;
    const struct small_edges edges =
        small_edges_of(triangle, own.left + left, own.top + top, mode & SUBSAMPLED);
    const integer patches = pair_dot(across, down);
    const mask is_small = edges.fit & less_int(patches, splat_int((mode & SUBSAMPLED ? MOST_PATCHES : 48) + 1));
    store_int(to->corner + at, (integer)corner);
    store_int(to->size + at, (integer)(across | down << 16));
    store_int(to->patches + at, choose_int(is_small, patches, splat_int(0)));
    UNROLLED for (int i = 0; i < 3; i++)
    {
        store_int(to->x[i] + at, sample_center(splat_int(own.left)) - triangle->corners[i].x);
        store_int(to->y[i] + at, sample_center(splat_int(own.top)) - triangle->corners[i].y);
        set_up_edge(mode, &edges, i, corner, to, at);
    }
}

INLINE void set_up_as(const struct tile *tile, enum raster_mode mode, struct round *round)
{
    const int count = round->count;
    store_int(round->numbers + count, splat_int(round->numbers[0]));
    for (int at = 0; at < count; at += LANES) {
        struct quad entry =
            gather_quad(tile->list.entries, load_int(round->numbers + at) * ENTRY_WORDS);
        struct triangle triangle = gather_triangle(tile->wave->arena, place_in(entry, 0),
                                                   place_in(entry, 1), place_in(entry, 2));
        set_up_depth(tile, &triangle, round, at);
        set_up_coverage(tile, mode, &triangle, round, at);
    }
}

/* The round has its numbers and their count. */
LOOP void set_up_round(const struct tile *tile, struct round *round)
{
    if (is_multisampled(tile))
        set_up_as(tile, SUBSAMPLED, round);
    else
        set_up_as(tile, DEPTH_ONLY, round);
}
