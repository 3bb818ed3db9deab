/* The log of where opaque triangles have won samples. Once all are drawn, it leads to what each
 * still shows, in their order, with no search of the visibility buffer. */
#pragma once

#include "engine/kernel/hierarchical_z.inc"
#include "engine/kernel/queue.inc"

/* Forgets, quickly, the wins whose stamps hold only later triangles by now. */
LOOP void drop_buried_wins(struct tile *tile)
{
    int32_t earliest[2][STAMP_ROOM] = {0}; /* in each stamp, and in the block that starts there */
    least_of_stamps(tile, tile->visibility, earliest[0]);
    for (int stamp = 0; stamp < STAMPS * STAMPS; stamp += LANES) {
        const int32_t *left = earliest[0] + stamp, *right = left + STAMPS;
        store_int(earliest[IS_BLOCK] + stamp,
                  minimum_int(minimum_int(load_int(left), load_int(left + 1)),
                              minimum_int(load_int(right), load_int(right + 1))));
    }
    const size_t count = tile->tally.wins;
    store_int(tile->wins + count, splat_int(0));
    for (size_t at = 0; at < count; at += LANES) {
        const integer wins = load_int(tile->wins + at);
        const integer stamps = (integer)((word)wins % TILE_SAMPLES / STAMP_SAMPLES);
        const integer row_start = -(wins & IS_BLOCK) & STAMP_ROOM;
        const integer least = (integer)gather_quad(earliest, row_start + stamps).at[0];
        store_int(tile->wins + at,
                  choose_int(less_int(triangles_in(wins), least), splat_int(DROPPED), wins));
    }
    tile->tally.wins = sift(tile->wins, count);
}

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
    drop_buried_wins(tile);
    if (tile->tally.wins <= TILE_SUBSAMPLES)
        return;
    for (size_t i = 0; i < tile->tally.wins; i++)
        tile->wins[i] = kept_if(still_shows(tile, tile->wins[i]), tile->wins[i]);
    tile->tally.wins = sift(tile->wins, tile->tally.wins);
}

/* Once all the opaque triangles are drawn. The quick way pays where they lie some layers deep. */
INLINE void close_wins(struct tile *tile)
{
    enum { DEEP = 3 };
    if (tile->tally.wins + tile->held_blocks * BLOCK_VECTORS > (size_t)DEEP * TILE_VECTORS)
        drop_buried_wins(tile);
    tile->wins[tile->tally.wins] = INT32_MAX;
}

/* Whether the triangle is visible at every subsample of the block at `at`. */
INLINE bool fills_block(struct tile *tile, size_t at, integer number, int subsamples)
{
    const int32_t *visibility = afresh(tile->visibility + subsample_at(at, 0, subsamples));
    integer others = splat_int(0);
    UNROLLED for (int i = 0; i < BLOCK_VECTORS; i++) UNROLLED for (int k = 0; k < subsamples; k++)
        others |=
        number ^ load_int(visibility + subsample_at((size_t)vector_of_block(i), k, subsamples));
    return all(equal_int(others, splat_int(0)));
}

INLINE void queue_block(struct tile *tile, const int32_t *win, int subsamples, bool may_stay_whole,
                        struct tally *tally)
{
    const int32_t key = *win - IS_BLOCK;
    const integer number = triangles_in(load_splat(win));
    if (may_stay_whole && fills_block(tile, sample_in(key), number, subsamples)) {
        enqueue_block(&tile->queue, tally, key);
        return;
    }
    UNROLLED for (int i = 0; i < BLOCK_VECTORS; i++)
    {
        const int offset = vector_of_block(i);
        enqueue(&tile->queue, tally, key + offset, splat_int(key + offset),
                lanes_showing(tile, sample_in(key) + (size_t)offset, number, subsamples));
    }
}

/* Queues what still shows of the wins before the key `end`. */
INLINE const int32_t *queue_wins(struct tile *tile, const int32_t *win, int32_t end, int subsamples)
{
    const bool may_stay_whole = takes_blocks(tile);
    struct tally tally = tile->tally;
    for (; *win < end; win++) {
        const integer key = load_splat(win);
        if (__builtin_expect(*win & IS_BLOCK, false))
            queue_block(tile, win, subsamples, may_stay_whole, &tally);
        else
            enqueue(&tile->queue, &tally, *win, key,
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
