#include "engine/lazy_shadow.h"

#include "platform/clock.h"
#include "platform/pool.h"

enum { UNCLAIMED, CLAIMED, DRAWN };

void put_off_shadow(struct lazy_shadow *shadow, const struct wave *wave,
                    const struct kernels *kernels)
{
    *shadow = (struct lazy_shadow){*wave, *wave->pass, *wave->band, kernels};
    shadow->wave.pass = &shadow->pass;
    shadow->wave.band = &shadow->band;
}

/* False while another thread is drawing it. */
static bool draw_once(struct lazy_shadow *shadow, struct worker *worker, int tile)
{
    atomic_uchar *progress = &shadow->wave.tiles[tile].progress;
    unsigned char seen = atomic_load(progress);
    if (seen != UNCLAIMED || !atomic_compare_exchange_strong(progress, &seen, CLAIMED))
        return seen == DRAWN;
    const double start = milliseconds_now();
    shadow->kernels->draw_tile(&shadow->wave, worker, tile);
    worker->lazy_ms += milliseconds_now() - start;
    atomic_store(progress, DRAWN);
    return true;
}

/* A thread draws all that it can before it waits, and holds no tile then, so none waits for ever.
 */
void need_shadow(struct lazy_shadow *shadow, int worker, struct rectangle texels)
{
    const struct wave *wave = &shadow->wave;
    for (;; pool_yield()) {
        bool are_drawn = true;
        for (int y = texels.top / TILE; y * TILE < texels.bottom; y++)
            for (int x = texels.left / TILE; x * TILE < texels.right; x++)
                are_drawn &= draw_once(shadow, &wave->workers[worker], y * wave->tiles_across + x);
        if (are_drawn)
            return;
    }
}

double take_lazy_ms(struct lazy_shadow *shadow)
{
    double sum = 0;
    for (int i = 0; i < shadow->wave.worker_count; i++) {
        sum += shadow->wave.workers[i].lazy_ms;
        shadow->wave.workers[i].lazy_ms = 0;
    }
    return sum / shadow->wave.worker_count;
}
