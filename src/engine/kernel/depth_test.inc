/* What becomes of a vector of samples that a triangle may cover. */
#pragma once

#include "engine/kernel/queue.inc"

/* This is always a constant, so that each way of drawing gets a loop with no choices left in it. It
 * is one of the four fates of a sample that passes the depth test, and perhaps the flag. */
enum raster_mode {
    DEPTH_ONLY, /* only its nearness is kept */
    VISIBILITY, /* its triangle goes in the visibility buffer, to be shaded later */
    ALPHA_TEST, /* it is queued, as its alpha must be known before it can hide anything */
    BLEND,      /* it is queued, and hides nothing */

    AT_CENTERS = 0, /* for what asks only about the flag */
    SUBSAMPLED = 4
};

INLINE enum raster_mode fate_in(enum raster_mode mode)
{
    return mode & (SUBSAMPLED - 1);
}

INLINE bool queues(enum raster_mode mode)
{
    return fate_in(mode) >= ALPHA_TEST;
}

INLINE int subsamples_of(enum raster_mode mode)
{
    return mode & SUBSAMPLED ? SUBSAMPLES : 1;
}

struct lane_offset {
    integer right, down;
};

/* From a pixel's centre to one of its subsamples, in eighths. */
INLINE struct lane_offset subsample_offset(enum raster_mode mode, int subsample)
{
    const integer number = splat_int(subsample);
    return mode & SUBSAMPLED ? (struct lane_offset){eighths_right(number), eighths_down(number)}
                             : (struct lane_offset){splat_int(0), splat_int(0)};
}

/* A sample is outside where any edge function is negative. Spreading that sign bit over its
 * nearness makes it NaN, which loses every comparison. */
INLINE real if_covered(real nearness, const integer edges[3])
{
    return from_bits(bits_of(nearness) | (word)((edges[0] | edges[1] | edges[2]) >> 31));
}

/* Tests the vector at `at`, with a nearness for each subsample, and returns the lanes that pass in
 * any. Those that need no shading first are written at once. The rest leave what the queue needs to
 * settle them later, ties included. */
INLINE mask test_depth(struct tile *tile, enum raster_mode mode, size_t at, integer number,
                       const real *nearness, const struct tally *tally)
{
    const int count = subsamples_of(mode);
    float *depths = depths_of(tile, count > 1);
    mask in_any = no_lanes();
    UNROLLED for (int i = 0; i < count; i++)
    {
        const size_t place = subsample_at(at, i, count);
        const real before = load(depths + place);
        const mask passes =
            fate_in(mode) == ALPHA_TEST ? at_most(before, nearness[i]) : less(before, nearness[i]);
        if (!queues(mode))
            store(depths + place, maximum(nearness[i], before));
        else if (mode != BLEND)
            tile->queue.nearness[tally->vectors * (size_t)count + (size_t)i] = nearness[i];
        if (fate_in(mode) == VISIBILITY)
            write_layer(tile->visibility, place, number, passes);
        in_any |= passes;
    }
    return in_any;
}

INLINE void note_passes(struct tile *tile, enum raster_mode mode, int32_t key, mask passes,
                        struct tally *tally)
{
    if (queues(mode)) {
        enqueue(&tile->queue, tally, key, splat_int(key), passes);
    } else if (fate_in(mode) == VISIBILITY) {
        tile->wins[tally->wins] = key;
        tally->wins += any(passes);
    }
}
