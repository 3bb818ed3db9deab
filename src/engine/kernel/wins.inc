/* The log of where opaque triangles have won samples. Once all are drawn, it leads to what each
 * still shows, in their order, with no search of the visibility buffer. */
#pragma once

#include "engine/kernel/queue.inc"

INLINE bool still_shows(const struct tile *tile, int32_t win)
{
    const integer number = triangles_in(splat_int(win));
    const int subsamples = subsamples_in(tile->wave->pass->view);
    mask shows = no_lanes();
    for (int i = 0; i < (win & IS_BLOCK ? BLOCK_VECTORS : 1); i++)
        shows |= lanes_showing(tile, sample_in((win & ~IS_BLOCK) + vector_of_block(i)), number,
                               subsamples);
    return any(shows);
}

/* Forgets the wins that later triangles have undone. At most one for each subsample is left. */
LOOP void prune_wins(struct tile *tile)
{
    for (size_t i = 0; i < tile->tally.wins; i++)
        tile->wins[i] = kept_if(still_shows(tile, tile->wins[i]), tile->wins[i]);
    tile->tally.wins = sift(tile->wins, tile->tally.wins);
}

/* Whether the triangle is visible at every subsample of the block at `at`. */
INLINE bool fills_block(const struct tile *tile, size_t at, integer number, int subsamples)
{
    integer others = splat_int(0);
    UNROLLED for (int i = 0; i < BLOCK_VECTORS; i++) UNROLLED for (int k = 0; k < subsamples; k++)
        others |=
        number ^
        load_int(tile->visibility + subsample_at(at + (size_t)vector_of_block(i), k, subsamples));
    return all(equal_int(others, splat_int(0)));
}

INLINE void queue_block(struct tile *tile, const int32_t *win, int subsamples, bool may_stay_whole,
                        struct tally *tally)
{
    const int32_t key = *win - IS_BLOCK;
    const integer keys = load_splat(win) + (lane_numbers() - IS_BLOCK), number = triangles_in(keys);
    if (may_stay_whole && fills_block(tile, sample_in(key), number, subsamples)) {
        enqueue_block(&tile->queue, tally, *win, keys);
        return;
    }
    UNROLLED for (int i = 0; i < BLOCK_VECTORS; i++)
    {
        const int offset = vector_of_block(i);
        enqueue(&tile->queue, tally, key + offset, keys + offset,
                lanes_showing(tile, sample_in(key) + (size_t)offset, number, subsamples));
    }
}

/* Queues what still shows of the wins before the key `end`. */
INLINE const int32_t *queue_wins(struct tile *tile, const int32_t *win, int32_t end, int subsamples)
{
    const bool may_stay_whole = !describes(tile);
    struct tally tally = tile->tally;
    for (; *win < end; win++) {
        const integer key = load_splat(win);
        if (__builtin_expect(*win & IS_BLOCK, false))
            queue_block(tile, win, subsamples, may_stay_whole, &tally);
        else
            enqueue(&tile->queue, &tally, *win, key + lane_numbers(),
                    lanes_showing(tile, sample_in(*win), triangles_in(key), subsamples));
        shade_if_full(tile, &tally);
    }
    tile->tally = tally;
    return win;
}

/* Shades what is left of a run's wins, which start at `win`. Returns the next run's. */
LOOP const int32_t *shade_visible(struct tile *tile, const struct run *run, const int32_t *win)
{
    const int32_t end = run[1].first * TILE_SAMPLES;
    queue_for(tile, run->state);
    return is_multisampled(tile) ? queue_wins(tile, win, end, SUBSAMPLES)
                                 : queue_wins(tile, win, end, 1);
}
