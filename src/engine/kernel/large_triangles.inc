/* Drawing a triangle whose box holds many patches, in blocks. Those that an edge shuts out are
 * dropped, and those that all three let in need no edge functions (Abrash, 2009). */
#pragma once

#include "engine/kernel/hierarchical_z.inc"
#include "engine/kernel/set_up.inc"

enum { BLOCK_ROOM = TILE_SAMPLES / (BLOCK * BLOCK) + MOST_LANES, FAR_FROM_EDGE = 1 << 30 };

_Static_assert((int64_t)(TILE / 2 + 2 * BLOCK) * (4 * CB_MAX_SIDE + 2 * GUARD_BAND) * SUBPIXELS <
                   FAR_FROM_EDGE,
               "an edge function changes by less than this from the middle of a column of blocks");

struct long_edge {
    int64_t value; /* at the tile's first sample, less its low bits, as edges.inc has it */
    int32_t right, down;
    int32_t best, worst; /* that a block adds to the value at its first sample */

    /* `best` for each vector of a block, with a lane for each. */
    integer best_in_vectors[(BLOCK_VECTORS + LANES - 1) / LANES];

    integer offsets[SUBSAMPLES]; /* that each lane adds to the value at its vector's */
};

struct large {
    struct depth_plane depth;
    integer x, y; /* from the first corner to the lanes of the tile's first vector */
    struct long_edge edges[3];
    int32_t number;
    bool takes_whole_blocks; /* where it lies in front of all that they hold */
};

/* Each is known by its first sample. The triangle holds some whole, and an edge crosses others. */
struct blocks {
    int32_t held[BLOCK_ROOM], crossed[BLOCK_ROOM];
    int32_t values[3][BLOCK_ROOM]; /* of the edges, at each that is crossed */
    size_t held_count, crossed_count;
};

INLINE void set_up_long_edge(enum raster_mode mode, const struct round *round, size_t i, int from,
                             struct long_edge *edge)
{
    const int32_t x = round->x[from][i], dx = x - round->x[(from + 1) % 3][i];
    const int32_t y = round->y[from][i], dy = y - round->y[(from + 1) % 3][i];
    const int64_t value =
        edge_function(x, y, dx, dy) + first_lane(edge_bias(splat_int(dx), splat_int(dy)));
    const int32_t span = abs(dx) + abs(dy), slack = mode & SUBSAMPLED ? span / 2 + 1 : 0;
    edge->value = value >> 8;
    edge->right = dy;
    edge->down = -dx;
    edge->best = (dy - dx + span) / 2 * (BLOCK - 1) + slack;
    edge->worst = (dy - dx - span) / 2 * (BLOCK - 1) - slack;

    const int32_t best_in_first =
        (dy > 0 ? dy : 0) * (STRIP - 1) - (dx < 0 ? dx : 0) * (VECTOR_ROWS - 1) + slack;
    UNROLLED for (int at = 0; at < BLOCK_VECTORS; at += LANES)
    {
        const word vector = (word)(lane_numbers() + at) % BLOCK_VECTORS;
        edge->best_in_vectors[at / LANES] = (integer)(vector / VECTORS_DOWN * STRIP) * dy -
                                            (integer)(vector % VECTORS_DOWN * VECTOR_ROWS) * dx +
                                            best_in_first;
    }

    /* The bits that were dropped may carry into a subsample's value. */
    UNROLLED for (int k = 0; k < subsamples_of(mode); k++)
    {
        const struct lane_offset offset = subsample_offset(mode, k);
        const integer eighths = offset.right * dy - offset.down * dx + (int32_t)(value >> 5 & 7);
        edge->offsets[k] = column_of(lane_numbers()) * dy - row_of(lane_numbers()) * dx +
                           (mode & SUBSAMPLED ? eighths >> 3 : splat_int(0));
    }
}

/* Halfway down the tile. It is cut down to 32 bits, which changes no sign in that column. */
INLINE int32_t value_in_column(const struct long_edge *edge, int x)
{
    int64_t value = edge->value + (int64_t)edge->down * (TILE / 2) + (int64_t)edge->right * x;
    value = value < FAR_FROM_EDGE ? value : FAR_FROM_EDGE;
    return (int32_t)(value > -FAR_FROM_EDGE ? value : -FAR_FROM_EDGE);
}

/* A lane is a block, down one column of them. `wanted` is negative for those to leave out. */
INLINE void list_column(const struct long_edge edges[3], int x, integer y, integer wanted,
                        struct blocks *to)
{
    integer values[3], best = wanted, worst = wanted;
    UNROLLED for (int i = 0; i < 3; i++)
    {
        values[i] = value_in_column(&edges[i], x) + (y - TILE / 2) * edges[i].down;
        best |= values[i] + edges[i].best;
        worst |= values[i] + edges[i].worst;
    }
    const integer samples = x * TILE + y * STRIP;
    const mask is_crossed = less_int(worst & ~best, splat_int(0));
    const size_t held = to->held_count, crossed = to->crossed_count;
    UNROLLED for (int i = 0; i < 3; i++)
        store_chosen(to->values[i] + crossed, values[i], is_crossed);
    to->crossed_count = crossed + (size_t)store_chosen(to->crossed + crossed, samples, is_crossed);
    to->held_count =
        held + (size_t)store_chosen(to->held + held, samples, less_int(splat_int(-1), worst));
}

INLINE real farthest_in_blocks(const struct tile *tile, int x, integer y)
{
    const integer stamps = x / STRIP * STAMPS + (y >> STAMP_SHIFT);
    const struct square four = gather_square(tile->hierarchical_z, STAMPS, &stamps);
    return minimum(minimum(four.top_left, four.top_right),
                   minimum(four.bottom_left, four.bottom_right));
}

/* The box grows to whole blocks, and moves back if it would leave the tile. */
INLINE void list_blocks(const struct tile *tile, enum raster_mode mode, const struct large *large,
                        int32_t corner, int32_t size, struct blocks *to)
{
    const int width = ((size & 0xffff) * STRIP + BLOCK - 1) & -BLOCK;
    const int height = ((size >> 16) * patch_rows_of(mode) + BLOCK - 1) & -BLOCK;
    const int left = lesser(corner & 0xffff, TILE - width);
    const int top = lesser((corner & PLACE_IN_TILE) >> 16, TILE - height);
    to->held_count = to->crossed_count = 0;
    for (int first = top; first < top + height; first += LANES * BLOCK) {
        const integer y = first + lane_numbers() * BLOCK;
        const integer within = minimum_int(y, splat_int(TILE - BLOCK));
        for (int x = left; x < left + width; x += BLOCK) {
            integer wanted = top + height - 1 - y;
            if (!queues(mode) && tile->has_hierarchical_z)
                wanted = choose_int(less(large->depth.most, farthest_in_blocks(tile, x, within)),
                                    splat_int(-1), wanted);
            list_column(large->edges, x, within, wanted, to);
        }
    }
}

INLINE bool is_block_hidden(const struct tile *tile, size_t first, real most)
{
    const uint32_t *depths = tile->layers[LAYER_NEARNESS] + first;
    real farthest = load(depths);
    UNROLLED for (int i = 1; i < BLOCK_VECTORS; i++) farthest =
        minimum(farthest, load(depths + vector_of_block(i)));
    return all(less(most, farthest));
}

INLINE bool is_in_front_of_block(const struct tile *tile, size_t first, real least)
{
    const uint32_t *depths = tile->layers[LAYER_NEARNESS] + first;
    real nearest = load(depths);
    UNROLLED for (int i = 1; i < BLOCK_VECTORS; i++) nearest =
        maximum(nearest, load(depths + vector_of_block(i)));
    return all(less(nearest, least));
}

/* From the triangle's first corner to the lanes of a vector. */
INLINE struct lane_offset way_to(const struct large *large, int32_t first_sample)
{
    const integer sample = splat_int(first_sample);
    return (struct lane_offset){large->x + (sample >> TILE_SHIFT & -STRIP) * SUBPIXELS,
                                large->y + row_of(sample) * SUBPIXELS};
}

/* `way` leads to a block, and the vector is this many samples `right` and `down` in it. */
INLINE real nearness_in_block(enum raster_mode mode, const struct large *large,
                              struct lane_offset way, int right, int down, int subsample)
{
    const struct lane_offset eighths = subsample_offset(mode, subsample);
    return nearness_at(&large->depth,
                       to_real(way.right + (right * SUBPIXELS + eighths.right * EIGHTH)),
                       to_real(way.down + (down * SUBPIXELS + eighths.down * EIGHTH)));
}

/* `values` are the edge functions at the block's first sample, BLOCK_ROOM apart, or NULL if the
 * triangle holds it. Returns the lanes that pass. */
INLINE mask draw_vector(struct tile *tile, enum raster_mode mode, const struct large *large,
                        int32_t first, const int32_t *values, unsigned vector, struct tally *tally)
{
    const int right = (int)(vector / VECTORS_DOWN) * STRIP,
              down = (int)(vector % VECTORS_DOWN) * VECTOR_ROWS;
    const int32_t at = first + right * TILE + down * STRIP;
    real nearness[SUBSAMPLES];
    UNROLLED for (int k = 0; k < subsamples_of(mode); k++)
    {
        nearness[k] = nearness_in_block(mode, large, way_to(large, first), right, down, k);
        if (!values)
            continue;
        integer edges[3];
        UNROLLED for (size_t i = 0; i < 3; i++)
        {
            const struct long_edge *edge = &large->edges[i];
            edges[i] = splat_int(values[i * BLOCK_ROOM]) + edge->offsets[k] +
                       splat_int(right * edge->right) + splat_int(down * edge->down);
        }
        nearness[k] = if_covered(nearness[k], edges);
    }
    const mask passes =
        test_depth(tile, mode, (size_t)at, splat_int(large->number), nearness, tally);
    if (values || queues(mode))
        note_passes(tile, mode, large->number * TILE_SAMPLES + at, passes, tally);
    return passes;
}

/* A bit for each vector of a block that no edge shuts out. */
INLINE unsigned open_vectors(const struct large *large, const int32_t *values)
{
    unsigned open = 0;
    UNROLLED for (int at = 0; at < BLOCK_VECTORS; at += LANES)
    {
        integer signs = splat_int(0);
        UNROLLED for (size_t i = 0; i < 3; i++) signs |=
            load_splat(values + i * BLOCK_ROOM) + large->edges[i].best_in_vectors[at / LANES];
        open |= mask_bits(less_int(splat_int(-1), signs)) << at;
    }
    return open & ((1U << BLOCK_VECTORS) - 1);
}

/* With no test of any sample. Returns the lanes that pass, which are all. */
INLINE mask take_block(struct tile *tile, enum raster_mode mode, const struct large *large,
                       int32_t first, struct tally *tally)
{
    if (queues(mode)) {
        enqueue_block(&tile->queue, tally, large->number * TILE_SAMPLES + first);
    } else {
        float *depths = afresh(depths_of(tile, false) + first);
        int32_t *visibility = afresh(tile->visibility + first);
        UNROLLED for (int i = 0; i < BLOCK_VECTORS; i++)
        {
            const int right = i / VECTORS_DOWN * STRIP, down = i % VECTORS_DOWN * VECTOR_ROWS;
            store(depths + vector_of_block(i),
                  nearness_in_block(mode, large, way_to(large, first), right, down, 0));
            store_int(visibility + vector_of_block(i), splat_int(large->number));
        }
    }
    return mask_not(no_lanes());
}

/* With subsamples, a vector costs enough to be worth a branch. */
INLINE void draw_block(struct tile *tile, enum raster_mode mode, const struct large *large,
                       int32_t first, const int32_t *values, struct tally *tally)
{
    /* A queued sample costs much, and the layers of a wood or of smoke hide many. */
    if (queues(mode) && is_block_hidden(tile, (size_t)first, large->depth.most))
        return;
    mask won = no_lanes();
    if (!values && large->takes_whole_blocks &&
        is_in_front_of_block(tile, (size_t)first, large->depth.least)) {
        won = take_block(tile, mode, large, first, tally);
    } else if (mode & SUBSAMPLED && values) {
        for (unsigned open = open_vectors(large, values); open; open &= open - 1)
            draw_vector(tile, mode, large, first, values, (unsigned)__builtin_ctz(open), tally);
    } else {
        UNROLLED for (unsigned i = 0; i < BLOCK_VECTORS; i++) won |=
            draw_vector(tile, mode, large, first, values, i, tally);
    }
    if (queues(mode))
        shade_if_full(tile, tally);
    else if (!values)
        note_passes(tile, mode, (large->number * TILE_SAMPLES + first) | IS_BLOCK, won, tally);
}

/* Draws triangle `i` of the round. */
INLINE void draw_large_as(struct tile *tile, enum raster_mode mode, const struct round *round,
                          size_t i)
{
    struct large large;
    large.depth = depth_in(round, i);
    large.x = round->x[0][i] + column_of(lane_numbers()) * SUBPIXELS;
    large.y = round->y[0][i] + row_of(lane_numbers()) * SUBPIXELS;
    large.number = round->numbers[i];
    large.takes_whole_blocks = mode == VISIBILITY || (mode == BLEND && takes_blocks(tile));
    UNROLLED for (int k = 0; k < 3; k++) set_up_long_edge(mode, round, i, k, &large.edges[k]);
    struct blocks blocks;
    if (!queues(mode))
        refresh_hierarchical_z(tile);
    list_blocks(tile, mode, &large, round->corner[i], round->size[i], &blocks);
    struct tally tally = tile->tally;
    for (size_t k = 0; k < blocks.held_count; k++)
        draw_block(tile, mode, &large, blocks.held[k], NULL, &tally);
    for (size_t k = 0; k < blocks.crossed_count; k++)
        draw_block(tile, mode, &large, blocks.crossed[k], &blocks.values[0][k], &tally);
    tile->tally = tally;
    tile->held_blocks += fate_in(mode) == VISIBILITY ? blocks.held_count : 0;
    tile->drawn_since += (int)blocks.held_count / 3; /* an update every seven layers or so */
}
