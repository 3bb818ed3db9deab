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
            UNROLLED for (int k = 0; k < width; k++) interpolate_slot(&wanted->view, interpolator, parts[k], 1U << varying, first + k,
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

/* The vectors from `first` on that are all of one triangle. Returns the next.
 *
 * From keys to varyings is one long chain of results that wait for each other. So the vectors take
 * each half of it in turn, and the CPU always has another's work to get on with. */
INLINE int interpolate_alike(struct queue *queue, const struct wanted *wanted,
                             const struct owners *owners, int first, int vectors)
{
    const struct triangle_table *table = &queue->table;
    const struct owners one = {owners[first].first, ALL_THE_FIRST};
    const struct interpolator interpolator = owned_interpolator(one, table);
    const integer x = owned_int(one, table->x), y = owned_int(one, table->y);
    struct weights weights[MOST_FRAGMENTS];
    int end = first;
    const real facing = owned(one, table->facing);
    do {
        weights[end] = weigh(queue, &wanted->view, &interpolator, x, y, end);
        queue->fragments[end].depth = weights[end].depth;
        queue->fragments[end].facing = facing;
    } while (++end < vectors && owners[end].first == one.first && owners[end].ends == one.ends);
    vary(table, wanted, one, &interpolator, weights + first, queue->fragments + first, end - first);
    return end;
}

INLINE void interpolate_with(struct tile *tile, const struct owners *owners, int vectors,
                             bool is_perspective, unsigned needs, unsigned sloped)
{
    const struct wanted wanted = {
        {.is_perspective = is_perspective, .is_multisampled = is_multisampled(tile)},
        needs,
        sloped};
    for (int i = 0; i < vectors;) {
        if (owners[i].ends == ALL_THE_FIRST) {
            i = interpolate_alike(&tile->queue, &wanted, owners, i, vectors);
        } else {
            interpolate_mixed(&tile->queue, &wanted, owners[i], i);
            i++;
        }
    }
}

/* A large triangle fills the queue again and again, and is set up only the first time. */
INLINE void set_up_queue(struct tile *tile, int vectors, struct owners *owners)
{
    struct queue *queue = &tile->queue;
    int32_t keys[QUEUE_ROOM];
    const size_t count = list_triangles(queue, vectors, keys, owners);
    const int32_t lone = count == 1 ? keys[0] / TILE_SAMPLES : 0;
    if (!lone || lone != queue->table.lone) {
        set_up_table(tile, keys, count);
        queue->reduced = *queue->state;
        if (is_magnified(tile, count)) {
            queue->reduced.sloped = 0;
            queue->reduced.sampler.last_level = 0;
        }
    }
    queue->table.lone = lone;
}

LOOP void interpolate_queue(struct tile *tile, int vectors)
{
    struct owners owners[MOST_FRAGMENTS];
    set_up_queue(tile, vectors, owners);
    const unsigned needs = tile->queue.reduced.needs, sloped = tile->queue.reduced.sloped;
    const bool is_perspective = tile->wave->pass->view->is_perspective;
    if (is_perspective && needs == NEEDS_UV && sloped)
        interpolate_with(tile, owners, vectors, true, NEEDS_UV, NEEDS_UV);
    else if (is_perspective && needs == NEEDS_UV)
        interpolate_with(tile, owners, vectors, true, NEEDS_UV, 0);
    else if (is_perspective && (needs & USUAL_NEEDS) == needs)
        interpolate_with(tile, owners, vectors, true, needs & USUAL_NEEDS, sloped);
    else
        interpolate_with(tile, owners, vectors, is_perspective, needs, sloped);
}
