/* The colours of a multisampled tile.
 *
 * Most pixels lie inside one triangle, and their subsamples agree. So a vector of pixels has one
 * colour each, in the tile's ordinary layer, until an edge crosses it. Only then is it split, and
 * given a colour for each subsample, which must be averaged in the end. */
#pragma once

#include "engine/kernel/tile.inc"
#include "pipeline/blend.h"

/* The subsamples of the vector of pixels at `at`, from any array of them. */
INLINE struct quad load_subsamples(const void *subsamples, size_t at)
{
    struct quad four;
    UNROLLED for (int i = 0; i < SUBSAMPLES; i++) four.at[i] =
        (word)load_int((const int32_t *)subsamples + subsample_at(at, i, SUBSAMPLES));
    return four;
}

INLINE real least_in(struct quad four)
{
    return minimum(minimum(from_bits(four.at[0]), from_bits(four.at[1])),
                   minimum(from_bits(four.at[2]), from_bits(four.at[3])));
}

/* The tile's ordinary layer of nearness holds each pixel's least, for tests that only need a bound.
 * Subsamples only ever come nearer, so an old value is still safe. */
INLINE void fold_nearness(struct tile *tile, size_t at)
{
    store(tile->layers[LAYER_NEARNESS] + at,
          least_in(load_subsamples(tile->subsamples.nearness, at)));
}

LOOP void fold_subsamples(struct tile *tile)
{
    for (size_t at = 0; at < TILE_SAMPLES; at += LANES)
        fold_nearness(tile, at);
}

/* Merges a triangle's colours into the subsamples that it has `won`. If each pixel gave it all or
 * none, the vector can stay whole. */
INLINE void merge_subsamples(struct tile *tile, cb_blend blend, size_t at, word color, word through,
                             const mask won[SUBSAMPLES])
{
    const bool is_translucent = tile->wave->pass->uniforms->is_translucent;
    bool *is_split = &tile->subsamples.is_split[at / LANES];
    uint32_t *pixels = tile->layers[LAYER_COLOR] + at;
    uint32_t *subsamples = tile->subsamples.colors + subsample_at(at, 0, SUBSAMPLES);
    if (!(mask_bits((won[0] ^ won[1]) | (won[0] ^ won[2]) | (won[0] ^ won[3])) | *is_split)) {
        word merged = merge_color(blend, color, through, (word)load_int(pixels), is_translucent);
        write_layer(pixels, 0, (integer)merged, won[0]);
        return;
    }
    const uint32_t *from = *is_split ? subsamples : pixels;
    const size_t apart = *is_split * (size_t)LANES;
    *is_split = true;
    UNROLLED for (size_t i = 0; i < SUBSAMPLES; i++)
    {
        integer behind = load_int(from + i * apart);
        word merged = merge_color(blend, color, through, (word)behind, is_translucent);
        store_int(subsamples + i * LANES, choose_int(won[i], (integer)merged, behind));
    }
}

LOOP void clear_subsamples(struct tile *tile)
{
    real farthest = from_bits(nearness_clear(tile->wave->pass, splat_int(0), splat_int(0)));
    UNROLLED for (int place = 0; place < TILE_SUBSAMPLES; place += LANES)
        store(tile->subsamples.nearness + place, farthest);
    memset(tile->subsamples.is_split, 0, sizeof tile->subsamples.is_split);
}

LOOP void resolve_subsamples(struct tile *tile)
{
    for (size_t at = 0; at < TILE_SAMPLES; at += LANES) {
        if (tile->subsamples.is_split[at / LANES])
            store_int(tile->layers[LAYER_COLOR] + at,
                      (integer)mean_color(load_subsamples(tile->subsamples.colors, at)));
    }
}
