/* The queue of samples that wait for the fragment stage: filling it, and shading it. */
#pragma once

#include "engine/kernel/interpolation.inc"
#include "engine/kernel/shadow_reads.inc"
#include "engine/kernel/short_cuts.inc"
#include "engine/kernel/write_back.inc"

/* A band without colours needs them only to know what is cut out. */
INLINE void run_fragment_stage(struct tile *tile, int vectors)
{
    struct queue *queue = &tile->queue;
    bool shades = has_layer(tile, LAYER_COLOR) || queue->state->blend != CB_BLEND_OPAQUE;
    if (shades || notes_normals(tile))
        interpolate_queue(tile, vectors);
    if (describes(tile))
        describe_queue(tile, vectors);
    if (shades && queue->state->needs & NEEDS_SHADOW)
        ask_for_shadow(tile, vectors);
    if (shades)
        shade_quickly(tile->wave->pass, &queue->reduced, queue->fragments, vectors,
                      &queue->outputs);
}

/* Repeats the last key as far as the end of its vector, and returns the new count. */
INLINE size_t fill_out_vector(struct queue *queue, size_t count)
{
    const size_t missing = -count % LANES;
    if (missing)
        store_int(queue->keys + count, load_splat(queue->keys + count - 1));
    queue->padding += missing;
    return count + missing;
}

LOOP void shade_queue(struct tile *tile)
{
    struct queue *queue = &tile->queue;
    if (tile->tally.samples == 0)
        return;
    const size_t count = fill_out_vector(queue, tile->tally.samples);
    queue->keys[count] = 0; /* ends_triangle looks one further */
    run_fragment_stage(tile, (int)(count / LANES));
    if (write_queue(tile) && !queue->state->is_backdrop)
        tile->worker->samples_shaded += count - queue->padding;
    queue->padding = tile->tally.samples = tile->tally.vectors = 0;
}

static void queue_for(struct tile *tile, const struct render_state *state)
{
    if (tile->queue.state != state) {
        shade_queue(tile);
        tile->queue.state = state;
    }
}

/* Queues some lanes of a key's vector. `keys` has that key in every lane. */
INLINE void enqueue(struct queue *queue, struct tally *tally, int32_t key, integer keys, mask lanes)
{
    queue->sources[tally->vectors] = key;
    queue->starts[tally->vectors] = (int32_t)tally->samples;
    queue->lanes[tally->vectors] = mask_bits(lanes);
    tally->vectors += any(lanes);
    store_int(queue->keys + tally->samples, keys + chosen_lanes(lanes));
    tally->samples += (size_t)count_lanes(lanes);
}

/* All of a block, which needs no packing. It starts a new vector, so that its own stay whole. */
INLINE void enqueue_block(struct queue *queue, struct tally *tally, int32_t key)
{
    const size_t first = fill_out_vector(queue, tally->samples);
    queue->sources[tally->vectors] = key | IS_BLOCK;
    queue->starts[tally->vectors++] = (int32_t)first;
    queue->keys[first] = key;
    queue->keys[first + 1] = REST_OF_BLOCK;
    tally->samples = first + (size_t)BLOCK * BLOCK;
}

/* There must be a call to this after at most a block's worth of vectors. */
INLINE void shade_if_full(struct tile *tile, struct tally *tally)
{
    if (__builtin_expect(tally->samples >= QUEUE, false)) {
        tile->tally = *tally;
        shade_queue(tile);
        *tally = tile->tally;
    }
}
