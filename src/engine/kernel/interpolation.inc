/* The first step in shading a queue: from each sample's triangle to its fragment. */
#pragma once

#include "engine/kernel/magnification.inc"

/* What is wanted of each fragment. The usual kinds are constants, and get loops of their own. */
struct wanted {
    struct view view;
    unsigned needs, sloped;
};

/* `x` and `y` lead from the first corner to the tile's first sample. */
INLINE struct weights weigh(const struct queue *queue, const struct view *view,
                            const struct interpolator *interpolator, integer x, integer y,
                            int vector)
{
    const integer keys = load_int(queue->keys + (size_t)vector * LANES);
    return weights_at(view, interpolator, to_real(x + subpixels_right(keys)),
                      to_real(y + subpixels_down(keys)));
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
    const struct interpolator interpolator = owned_interpolator(owners, table);
    const integer x = owned_int(owners, table->x), y = owned_int(owners, table->y);
    const struct weights weights = weigh(queue, &wanted->view, &interpolator, x, y, vector);
    queue->fragments[vector].depth = weights.depth;
    queue->fragments[vector].facing = owned(owners, table->facing);
    vary(table, wanted, owners, &interpolator, &weights, &queue->fragments[vector], 1);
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
    const struct interpolator interpolator = owned_interpolator(one, table);
    const integer x = owned_int(one, table->x), y = owned_int(one, table->y);
    const real facing = owned(one, table->facing);
    struct weights weights[MOST_FRAGMENTS];
    for (int i = first; i < end; i++) {
        weights[i] = weigh(queue, &wanted->view, &interpolator, x, y, i);
        queue->fragments[i].depth = weights[i].depth;
        if (wanted->needs != NEEDS_UV)
            queue->fragments[i].facing = facing;
    }
    vary(table, wanted, one, &interpolator, weights + first, queue->fragments + first, end - first);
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
#define ROW(usual) \
    if (is_perspective && state->needs == (usual)) \
        interpolate_usual(tile, vectors, usual); \
    else
    EACH_USUAL_NEEDS(ROW)
#undef ROW
    interpolate_with(tile, vectors, is_perspective, state->needs, state->sloped);
}
