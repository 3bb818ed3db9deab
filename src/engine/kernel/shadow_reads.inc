/* Asking for the part of the shadow map that the queue's fragments will read. */
#pragma once

#include "engine/kernel/tile.inc"
#include "engine/lazy_shadow.h"

/* The least and the most of a coordinate, over all lanes. */
struct reach {
    real least, most;
};

INLINE struct reach reaching(struct reach reach, real coordinate)
{
    const real held = maximum(coordinate, splat(0)); /* NaN reads the first texel */
    return (struct reach){minimum(reach.least, held), maximum(reach.most, held)};
}

/* The first and last texel, as shadow_tap_at has them. */
INLINE void texels_reached(struct reach reach, int side, int *first, int *last)
{
    *first = least_lane(truncated(minimum(reach.least, splat((float)side - 1))));
    *last = -least_lane(-truncated(minimum(reach.most, splat((float)side - 1))));
}

/* A look-up loads a quad from each of two rows. At the right edge, that runs on into the next. */
LOOP void ask_for_shadow(const struct tile *tile, int vectors)
{
    struct reach x = {splat(FLT_MAX), splat(0)}, y = x;
    for (int i = 0; i < vectors; i++) {
        x = reaching(x, tile->queue.fragments[i].here.shadow.x);
        y = reaching(y, tile->queue.fragments[i].here.shadow.y);
    }
    struct lazy_shadow *shadow = tile->wave->shadow;
    const int side = shadow->pass.view->width, worker = (int)(tile->worker - tile->wave->workers);
    int left, right, top, bottom;
    texels_reached(x, side, &left, &right);
    texels_reached(y, side, &top, &bottom);
    need_shadow(shadow, worker,
                (struct rectangle){left, top, lesser(right + 4, side), lesser(bottom + 2, side)});
    if (right + 4 > side)
        need_shadow(shadow, worker, (struct rectangle){0, top, 1, lesser(bottom + 3, side)});
}
