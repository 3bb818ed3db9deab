/* Asking for the part of the shadow map that the queue's fragments will read. */
#pragma once

#include "engine/kernel/tile.inc"
#include "engine/lazy_shadow.h"
#include "math/interval.h"

/* The top left texels of their look-ups, as shadow_tap_at has them. NaN reads the first. */
INLINE struct rectangle texels_tapped(const struct fragment *fragments, int count, int side)
{
    struct interval x = {splat(FLT_MAX), splat(0)}, y = x;
    for (int i = 0; i < count; i++) {
        x = widened(x, maximum(fragments[i].here.shadow.x, splat(0)));
        y = widened(y, maximum(fragments[i].here.shadow.y, splat(0)));
    }
    const real last = splat((float)side - 1);
    return (struct rectangle){least_lane(truncated(minimum(x.least, last))),
                              least_lane(truncated(minimum(y.least, last))),
                              1 - least_lane(-truncated(minimum(x.most, last))),
                              1 - least_lane(-truncated(minimum(y.most, last)))};
}

/* A look-up loads four texels from each of two rows. At the right edge, those run on into the rows
 * below. They have no weight, but no other thread may be writing them. */
LOOP void ask_for_shadow(const struct tile *tile, int vectors)
{
    struct lazy_shadow *shadow = tile->wave->shadow;
    const int side = shadow->pass.view->width, worker = (int)(tile->worker - tile->wave->workers);
    const struct rectangle tapped = texels_tapped(tile->queue.fragments, vectors, side);
    const int right = tapped.right + 3, bottom = tapped.bottom + 1;
    need_shadow(
        shadow, worker,
        (struct rectangle){tapped.left, tapped.top, lesser(right, side), lesser(bottom, side)});
    if (right > side)
        need_shadow(shadow, worker, (struct rectangle){0, tapped.top, 1, lesser(bottom + 1, side)});
}
