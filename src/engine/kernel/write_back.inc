/* Writing a shaded queue's results back to the tile. */
#pragma once

#include "engine/kernel/describe.inc"
#include "engine/kernel/subsamples.inc"

/* A masked sample was in front when it was queued, but another in the queue may have passed it
 * since. Of those that are `kept`, this takes the ones that still are, and returns them. */
INLINE mask claim_samples(void *depths, int32_t *visibility, size_t at, integer number,
                          real nearness, mask kept)
{
    kept &= is_in_front(nearness, number, load((float *)depths + at), load_int(visibility + at));
    write_layer(depths, at, (integer)bits_of(nearness), kept);
    write_layer(visibility, at, number, kept);
    return kept;
}

/* Each returns the pixels that it may have changed. */
INLINE mask write_samples(struct tile *tile, cb_blend blend, size_t source, mask kept, word color,
                          word through, bool is_translucent)
{
    const size_t at = sample_in(tile->queue.sources[source]);
    if (blend == CB_BLEND_MASK)
        kept = claim_samples(tile->layers[LAYER_NEARNESS], tile->visibility, at,
                             triangles_in(load_splat(tile->queue.sources + source)),
                             tile->queue.nearness[source], kept);
    word behind = (word)load_int(tile->layers[LAYER_COLOR] + at);
    write_layer(tile->layers[LAYER_COLOR], at,
                (integer)merge_color(blend, color, through, behind, is_translucent), kept);
    return kept;
}

INLINE mask write_subsamples(struct tile *tile, cb_blend blend, size_t source, mask kept,
                             word color, word through)
{
    if (blend != CB_BLEND_OPAQUE && !any(kept))
        return kept;
    const int32_t key = tile->queue.sources[source];
    const integer number = triangles_in(load_splat(tile->queue.sources + source));
    mask won[SUBSAMPLES];
    UNROLLED for (int i = 0; i < SUBSAMPLES; i++)
    {
        const size_t at = subsample_at(sample_in(key), i, SUBSAMPLES);
        const real nearness = tile->queue.nearness[source * SUBSAMPLES + (size_t)i];
        if (blend == CB_BLEND_OPAQUE)
            won[i] = equal_int(load_int(tile->visibility + at), number);
        else if (blend == CB_BLEND_MASK)
            won[i] = claim_samples(tile->subsamples.nearness, tile->visibility, at, number,
                                   nearness, kept);
        else
            won[i] = kept & less(load(tile->subsamples.nearness + at), nearness);
    }
    if (blend == CB_BLEND_MASK)
        fold_nearness(tile, sample_in(key));
    merge_subsamples(tile, blend, sample_in(key), color, through, won);
    return kept;
}

INLINE void copy_block(struct tile *tile, size_t first, const word *colors, bool with_subsamples)
{
    UNROLLED for (int i = 0; i < BLOCK_VECTORS; i++)
    {
        const size_t at = first + (size_t)vector_of_block(i);
        store_int(tile->layers[LAYER_COLOR] + at, (integer)colors[i]);
        if (with_subsamples)
            tile->subsamples.is_split[at / LANES] = false;
    }
}

/* Over an opaque colour, one with no alpha changes nothing. Returns the lanes that showed. */
INLINE mask blend_block(struct tile *tile, size_t first, const word *colors)
{
    word all_of_them = splat_word(0);
    for (size_t strip = 0; strip < BLOCK / STRIP; strip++, colors += VECTORS_DOWN) {
        uint32_t *pixels = tile->layers[LAYER_COLOR] + first + strip * STRIP_SAMPLES;
        UNROLLED for (size_t i = 0; i < VECTORS_DOWN; i++, pixels += LANES)
        {
            store_int(pixels, (integer)blend_over(colors[i], (word)load_int(pixels), false));
            all_of_them |= colors[i];
        }
    }
    return is_kept(all_of_them);
}

enum destination { COLORS, ALL_LAYERS, SUBSAMPLE_COLORS };

INLINE bool may_have_blocks(cb_blend blend, enum destination destination)
{
    return blend == CB_BLEND_OPAQUE ? destination != ALL_LAYERS
                                    : blend == CB_BLEND_ALPHA && destination == COLORS;
}

INLINE enum destination destination_of(const struct tile *tile)
{
    if (describes(tile))
        return ALL_LAYERS;
    return is_multisampled(tile) ? SUBSAMPLE_COLORS : COLORS;
}

/* Whether whole blocks may go in the queue, with its present state. */
INLINE bool takes_blocks(const struct tile *tile)
{
    const cb_blend blend = tile->queue.state->blend;
    return may_have_blocks(blend, destination_of(tile)) &&
           (blend == CB_BLEND_OPAQUE || !tile->wave->pass->uniforms->is_translucent);
}

/* Spreads the colours back over the vectors that their samples came from. */
INLINE bool write_queue_as(struct tile *tile, cb_blend blend, enum destination destination)
{
    const struct queue *queue = &tile->queue;
    const bool is_translucent = tile->wave->pass->uniforms->is_translucent;
    const size_t count = tile->tally.vectors;
    const bool with_subsamples = destination == SUBSAMPLE_COLORS;
    unsigned showed = 0;
    for (size_t source = 0; source < count; source++) {
        if (may_have_blocks(blend, destination) &&
            __builtin_expect(queue->sources[source] & IS_BLOCK, false)) {
            const size_t first = sample_in(queue->sources[source] - IS_BLOCK);
            const word *colors = queue->outputs.colors + (uint32_t)queue->starts[source] / LANES;
            if (blend == CB_BLEND_OPAQUE)
                copy_block(tile, first, colors, with_subsamples);
            else
                showed |= mask_bits(blend_block(tile, first, colors));
            continue;
        }
        const struct queued queued = {queue->lanes[source], (size_t)queue->starts[source]};
        word color = queued_output(queue->outputs.colors, queued);
        word through = blend == BLEND_GLASS ? queued_output(queue->outputs.through, queued) : color;
        mask kept = mask_of(queued.lanes);
        kept = blend == CB_BLEND_OPAQUE ? kept : kept & is_kept(color);
        kept = with_subsamples
                   ? write_subsamples(tile, blend, source, kept, color, through)
                   : write_samples(tile, blend, source, kept, color, through, is_translucent);
        if (destination == ALL_LAYERS)
            write_description(tile, sample_in(queue->sources[source]), queued, kept);
        showed |= mask_bits(kept);
    }
    return blend == CB_BLEND_OPAQUE || showed;
}

INLINE bool write_colors_as(struct tile *tile, cb_blend blend)
{
    return is_multisampled(tile) ? write_queue_as(tile, blend, SUBSAMPLE_COLORS)
                                 : write_queue_as(tile, blend, COLORS);
}

/* Returns whether anything showed. */
LOOP bool write_queue(struct tile *tile)
{
    const cb_blend blend = tile->queue.state->blend;
    if (describes(tile))
        return write_queue_as(tile, blend, ALL_LAYERS);
    switch (blend) {
    case CB_BLEND_MASK:
        return write_colors_as(tile, CB_BLEND_MASK);
    case CB_BLEND_ALPHA:
        return write_colors_as(tile, CB_BLEND_ALPHA);
    case CB_BLEND_OPAQUE:
        return write_colors_as(tile, CB_BLEND_OPAQUE);
    default:
        return write_colors_as(tile, blend);
    }
}
