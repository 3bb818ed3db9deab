/* The layers that say what a sample shows: its draw, its instance and its normal. */
#pragma once

#include "engine/kernel/tile.inc"
#include "pipeline/packed_normal.h"

INLINE bool has_layer(const struct tile *tile, enum layer layer)
{
    return tile->wave->band->layers[layer].start != NULL;
}

INLINE bool notes_normals(const struct tile *tile)
{
    return tile->queue.state->needs & NEEDS_BENT_NORMAL;
}

/* A triangle's instance is on the label of its batch. */
LOOP void describe_queue(struct tile *tile, int vectors)
{
    struct queue *queue = &tile->queue;
    for (int i = 0; has_layer(tile, LAYER_INSTANCE) && i < vectors; i++) {
        integer numbers = triangles_in(load_int(&queue->keys[(size_t)i * LANES]));
        word tags = entries_of(tile, numbers).at[3];
        queue->instances[i] = gather_quad(tile->wave->arena, (integer)(tags & ~1U))
                                  .at[offsetof(struct label, instance) / 4];
    }
    for (int i = 0; notes_normals(tile) && i < vectors; i++)
        queue->normals[i] =
            pack_normal(facing_normal(&queue->fragments[i], queue->fragments[i].here.bent_normal));
}

/* The lanes of a vector that were queued, from sample `first` of the queue on. */
struct queued {
    unsigned lanes;
    size_t first;
};

INLINE word queued_output(const word *outputs, struct queued queued)
{
    return (word)load_chosen((const int32_t *)outputs + queued.first, queued.lanes);
}

INLINE bool describes(const struct tile *tile)
{
    return !tile->queue.state->is_backdrop && !is_multisampled(tile) &&
           (has_layer(tile, LAYER_DRAW) || has_layer(tile, LAYER_INSTANCE) || notes_normals(tile));
}

INLINE void write_description(struct tile *tile, size_t at, struct queued queued, mask chosen)
{
    const struct queue *queue = &tile->queue;
    write_layer(tile->layers[LAYER_DRAW], at, splat_int(queue->state->draw), chosen);
    if (has_layer(tile, LAYER_INSTANCE))
        write_layer(tile->layers[LAYER_INSTANCE], at,
                    (integer)queued_output(queue->instances, queued), chosen);
    if (notes_normals(tile))
        write_layer(tile->layers[LAYER_NORMAL], at, (integer)queued_output(queue->normals, queued),
                    chosen);
}
