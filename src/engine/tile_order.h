/* Which thread draws which tile. Neighbours share vertices, texels and tiles of the shadow map. So
 * each thread starts on a stretch of its own, where those stay in its cache and it waits for no
 * other's, and then helps with the rest. */
#pragma once

#include <camber/render.h>
#include <stdatomic.h>

struct tile_order {
    int tile_count, stretch_count;
    struct {
        _Alignas(64) atomic_int next;
    } stretches[CB_MAX_THREADS];
};

static inline int stretch_start(const struct tile_order *order, int stretch)
{
    return order->tile_count * stretch / order->stretch_count;
}

static inline void start_tile_order(struct tile_order *order, int tile_count, int threads)
{
    order->tile_count = tile_count;
    order->stretch_count = threads;
    for (int i = 0; i < threads; i++)
        order->stretches[i].next = stretch_start(order, i);
}

/* There must be no more calls than tiles, in all. */
static inline int take_tile(struct tile_order *order, int thread)
{
    for (int i = thread;; i = (i + 1) % order->stretch_count) {
        atomic_int *next = &order->stretches[i].next;
        const int end = stretch_start(order, i + 1), tile = *next < end ? (*next)++ : end;
        if (tile < end)
            return tile;
    }
}
