#include "engine/lazy_shadow.h"

#include "platform/clock.h"
#include "platform/pool.h"

enum { UNWANTED, WANTED, CLAIMED, DRAWN };

void put_off_shadow(struct lazy_shadow *shadow, const struct wave *wave,
                    const struct kernels *kernels)
{
    *shadow = (struct lazy_shadow){*wave, *wave->pass, *wave->band, kernels};
    shadow->wave.pass = &shadow->pass;
    shadow->wave.band = &shadow->band;
}

/* Moves a tile on by one step, if it is at `from`. Just one thread succeeds. */
static bool advance(struct lazy_shadow *shadow, int tile, unsigned char from)
{
    atomic_uchar *progress = &shadow->wave.tiles[tile].progress;
    return *progress == from && atomic_compare_exchange_strong(progress, &from, from + 1);
}

/* The picture of a cancelled frame is thrown away, so it may read what it likes. */
static void draw_if_wanted(struct lazy_shadow *shadow, int worker, int tile)
{
    if (!advance(shadow, tile, WANTED))
        return;
    struct worker *drawer = &shadow->wave.workers[worker];
    const double start = milliseconds_now();
    if (!is_cancelled(shadow->pass.uniforms->cancel))
        shadow->kernels->draw_tile(&shadow->wave, drawer, tile);
    drawer->lazy_ms += milliseconds_now() - start;
    shadow->wave.tiles[tile].progress = DRAWN;
}

#define FOR_EACH_TILE(tile, texels, across)                                                        \
    for (int row = (texels).top / TILE; row * TILE < (texels).bottom; row++)                       \
        for (int(tile) = row * (across) + (texels).left / TILE;                                    \
             ((tile)-row * (across)) * TILE < (texels).right; (tile)++)

/* A thread draws all that it can before it waits, and holds no tile then, so none waits for ever.
 */
void need_shadow(struct lazy_shadow *shadow, int worker, struct rectangle texels)
{
    const int across = shadow->wave.tiles_across;
    FOR_EACH_TILE (tile, texels, across)
        advance(shadow, tile, UNWANTED);
    FOR_EACH_TILE (tile, texels, across)
        draw_if_wanted(shadow, worker, tile);
    FOR_EACH_TILE (tile, texels, across)
        while (shadow->wave.tiles[tile].progress != DRAWN)
            pool_yield();
}

void help_with_shadow(struct lazy_shadow *shadow, int worker)
{
    for (int tile = 0; tile < shadow->wave.tile_count; tile++)
        draw_if_wanted(shadow, worker, tile);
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
