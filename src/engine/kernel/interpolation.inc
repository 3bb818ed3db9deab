/* The first step in shading a queue: from each sample's triangle to its fragment. */
#pragma once

#include "engine/kernel/magnification.inc"

/* What is wanted of each fragment. The usual kinds are constants, and get loops of their own. */
struct wanted {
    struct view view;
    unsigned needs, sloped;
};

/* A triangle, and the way from its first corner to the tile's first sample. */
struct placed {
    struct interpolator interpolator;
    integer x, y;
    real facing;
};

INLINE struct placed owned_placed(struct owners owners, const struct triangle_table *table)
{
    return (struct placed){owned_interpolator(owners, table), owned_int(owners, table->x),
                           owned_int(owners, table->y), owned(owners, table->facing)};
}

/* Starts a fragment whose samples are this many subpixels from the first corner. */
INLINE struct weights weigh_at(const struct wanted *wanted, const struct placed *triangle,
                               integer x, integer y, struct fragment *to)
{
    const struct weights weights =
        weights_at(&wanted->view, &triangle->interpolator, to_real(x), to_real(y));
    to->depth = weights.depth;
    if (wanted->needs & (NEEDS_NORMAL | NEEDS_BENT_NORMAL))
        to->facing = triangle->facing;
    return weights;
}

INLINE struct weights weigh_keys(const struct wanted *wanted, const struct placed *triangle,
                                 const int32_t *keys, struct fragment *to)
{
    return weigh_at(wanted, triangle, triangle->x + subpixels_right(load_int(keys)),
                    triangle->y + subpixels_down(load_int(keys)), to);
}

/* A block's vectors share their columns and their rows, and so most of the products. */
INLINE void weigh_block(const struct wanted *wanted, const struct placed *triangle,
                        const int32_t *key, struct fragment *to, struct weights *weights)
{
    const integer first = load_splat(key) + lane_numbers();
    const integer x = triangle->x + subpixels_right(first), y = triangle->y + subpixels_down(first);
    UNROLLED for (int i = 0; i < BLOCK_VECTORS; i++)
    {
        const integer offset = splat_int(vector_of_block(i));
        weights[i] = weigh_at(wanted, triangle, x + column_of(offset) * SUBPIXELS,
                              y + row_of(offset) * SUBPIXELS, to + i);
    }
}

/* Whichever comes next. Returns how many vectors that was. */
INLINE size_t weigh_some(const struct wanted *wanted, const struct placed *triangle,
                         const int32_t *keys, struct fragment *to, struct weights *weights)
{
    if (keys[1] == REST_OF_BLOCK) {
        weigh_block(wanted, triangle, keys, to, weights);
        return BLOCK_VECTORS;
    }
    *weights = weigh_keys(wanted, triangle, keys, to);
    return 1;
}

/* Fills `count` fragments that have the same owners, one varying after another. */
INLINE void vary(const struct triangle_table *table, const struct wanted *wanted,
                 struct owners owners, const struct interpolator *interpolator,
                 const struct weights *weights, struct fragment *to, int count)
{
    const struct varying_columns *next = table->varyings;
    UNROLLED for (int varying = 0; varying < VARYINGS; varying++)
    {
        if (!(wanted->needs >> varying & 1))
            continue;
        const int first = varyings[varying].slot, width = varyings[varying].width;
        struct varying parts[4];
        UNROLLED for (int k = 0; k < width; k++) parts[k] = owned_varying(owners, next++);
        int i = 0;
        do {
            const struct weights own = weights[i];
            UNROLLED for (int k = 0; k < width; k++)
                interpolate_slot(&wanted->view, interpolator, parts[k], 1U << varying, first + k,
                                 wanted->sloped, own, to + i);
        } while (++i < count);
    }
}

/* One vector, whose samples are of several triangles. */
INLINE void interpolate_mixed(struct queue *queue, const struct wanted *wanted,
                              struct owners owners, int vector)
{
    const struct triangle_table *table = &queue->table;
    const struct placed triangle = owned_placed(owners, table);
    struct fragment *to = &queue->fragments[vector];
    const struct weights weights =
        weigh_keys(wanted, &triangle, queue->keys + (size_t)vector * LANES, to);
    vary(table, wanted, owners, &triangle.interpolator, &weights, to, 1);
}

/* The vectors from `first` up to `end`, which are all of the triangle in one row of the table.
 *
 * From keys to varyings is one long chain of results that wait for each other. So the vectors take
 * each half of it in turn, and the CPU always has another's work to get on with. */
INLINE void interpolate_alike(struct queue *queue, const struct wanted *wanted, size_t row,
                              int first, int end)
{
    const struct triangle_table *table = &queue->table;
    const struct owners one = {row, ALL_THE_FIRST};
    const struct placed triangle = owned_placed(one, table);
    struct weights weights[MOST_FRAGMENTS], *next = weights;
    const int32_t *keys = queue->keys + (size_t)first * LANES;
    for (struct fragment *to = queue->fragments + first; to < queue->fragments + end;) {
        const size_t vectors = weigh_some(wanted, &triangle, keys, to, next);
        to += vectors;
        next += vectors;
        keys += vectors * LANES;
    }
    vary(table, wanted, one, &triangle.interpolator, weights, queue->fragments + first,
         end - first);
}

INLINE void interpolate_with(struct tile *tile, int vectors, bool is_perspective, unsigned needs,
                             unsigned sloped)
{
    const struct wanted wanted = {
        {.is_perspective = is_perspective, .is_multisampled = is_multisampled(tile)},
        needs,
        sloped};
    struct queue *queue = &tile->queue;
    size_t row = 0;
    for (int i = 0; i < vectors;) {
        const uint32_t end = (uint32_t)queue->table.ends[row];
        if ((int)(end / LANES) > i) {
            interpolate_alike(afresh(queue), &wanted, row, i, (int)(end / LANES));
            i = (int)(end / LANES);
            row += end % LANES == 0;
        } else {
            const mask ends = ends_triangle(queue->keys + (size_t)i * LANES);
            interpolate_mixed(afresh(queue), &wanted, (struct owners){row, mask_bits(ends)}, i++);
            row += (size_t)count_lanes(ends);
        }
    }
}

/* A large triangle fills the queue again and again, and is set up only the first time. */
INLINE void set_up_queue(struct tile *tile, int vectors)
{
    struct queue *queue = &tile->queue;
    const int32_t first = queue->sources[0] / TILE_SAMPLES;
    const int32_t last = queue->sources[tile->tally.vectors - 1] / TILE_SAMPLES;
    if (first == last && first == queue->table.lone) {
        queue->table.ends[0] = vectors * LANES;
        return;
    }
    queue->table.lone = first == last ? first : 0;
    int32_t keys[QUEUE_ROOM];
    const size_t count = list_triangles(queue, tile->tally.vectors, vectors, keys);
    set_up_table(tile, keys, count);
    queue->reduced = *queue->state;
    if (is_magnified(tile, count)) {
        queue->reduced.sloped = 0;
        queue->reduced.sampler.last_level = 0;
    }
}

INLINE void interpolate_usual(struct tile *tile, int vectors, unsigned needs)
{
    if (needs & NEEDS_UV && tile->queue.reduced.sloped)
        interpolate_with(tile, vectors, true, needs, NEEDS_UV);
    else
        interpolate_with(tile, vectors, true, needs, 0);
}

LOOP void interpolate_queue(struct tile *tile, int vectors)
{
    set_up_queue(tile, vectors);
    const struct render_state *state = &tile->queue.reduced;
    const bool is_perspective = tile->wave->pass->view->is_perspective;
    switch (is_perspective ? state->needs : 0) {
#define ROW(usual)                                                                                 \
    case usual:                                                                                    \
        interpolate_usual(tile, vectors, usual);                                                   \
        break;
        EACH_USUAL_NEEDS(ROW)
#undef ROW
    default:
        interpolate_with(tile, vectors, is_perspective, state->needs, state->sloped);
    }
}
