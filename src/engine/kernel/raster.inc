/* Finding the samples that a tile's triangles cover, a round of triangles at a time. */
#pragma once

#include "engine/kernel/large_triangles.inc"
#include "engine/kernel/small_triangles.inc"
#include "engine/kernel/wins.inc"

/* Each mode gets a loop of its own. */
#define EACH_MODE(ROW)                                                                             \
    ROW(DEPTH_ONLY)                                                                                \
    ROW(VISIBILITY)                                                                                \
    ROW(ALPHA_TEST)                                                                                \
    ROW(BLEND)                                                                                     \
    ROW(VISIBILITY | SUBSAMPLED)                                                                   \
    ROW(ALPHA_TEST | SUBSAMPLED)                                                                   \
    ROW(BLEND | SUBSAMPLED)

LOOP void draw_large(struct tile *tile, int mode, const struct round *round, size_t i)
{
#define ROW(constant)                                                                              \
    if (mode == (constant))                                                                        \
        draw_large_as(tile, constant, round, i);
    EACH_MODE(ROW)
#undef ROW
}

INLINE void draw_visits_as(struct tile *tile, enum raster_mode mode, const struct round *round,
                           size_t count)
{
    const int32_t *end = tile->visits + count;
    tile->visits[count] = IS_LARGE; /* where draw_small stops */
    for (const int32_t *visit = tile->visits;; visit++) {
        visit = draw_small(tile, mode, round, visit);
        if (visit == end)
            return;
        draw_large(tile, (int)mode, round, visit_byte(visit, VISIT_OWNER));
    }
}

LOOP void draw_visits(struct tile *tile, int mode, const struct round *round, size_t count)
{
#define ROW(constant)                                                                              \
    if (mode == (constant))                                                                        \
        draw_visits_as(tile, constant, round, count);
    EACH_MODE(ROW)
#undef ROW
}

/* Draws the first `count` triangles of the tile's order. Each round after the first is chosen
 * before the one ahead of it is drawn, so that its vertices have time to come from memory. */
static void rasterize(struct tile *tile, enum raster_mode fate, int count)
{
    const int mode = (int)fate | (is_multisampled(tile) ? SUBSAMPLED : 0);
    struct round round;
    struct chosen next;
    int taken = next.count = lesser(ROUND, count);
    memcpy(next.numbers, tile->order, sizeof next.numbers);
    locate_corners(tile, &next);
    for (tile->drawn_since = ROUND; next.count > 0; tile->drawn_since += round.count) {
        set_up_round(tile, &next, &round);
        refresh_hierarchical_z(tile);
        if (fate == VISIBILITY && tile->tally.wins > MANY_WINS)
            prune_wins(tile);
        next.count = choose_round(tile, &taken, count, next.numbers);
        locate_corners(tile, &next);
        draw_visits(tile, mode, &round, list_visits(tile, &round, &next));
    }
}
