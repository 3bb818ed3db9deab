/* Finding the samples that a tile's triangles cover, a round of triangles at a time. */
#pragma once

#include "engine/kernel/hierarchical_z.inc"
#include "engine/kernel/large_triangles.inc"
#include "engine/kernel/small_triangles.inc"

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
                           struct visits *visits)
{
    const int32_t *end = visits->all + visits->count;
    visits->all[visits->count] = IS_LARGE; /* where draw_small stops */
    for (const int32_t *visit = visits->all;; visit++) {
        visit = draw_small(tile, mode, round, visit);
        if (visit == end)
            return;
        draw_large(tile, (int)mode, round, visit_byte(visit, VISIT_OWNER));
    }
}

LOOP void draw_visits(struct tile *tile, int mode, const struct round *round, struct visits *visits)
{
#define ROW(constant)                                                                              \
    if (mode == (constant))                                                                        \
        draw_visits_as(tile, constant, round, visits);
    EACH_MODE(ROW)
#undef ROW
}

LOOP void prefetch_corners(const struct tile *tile, const int32_t *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        const struct entry *entry = &tile->list.entries[numbers[i]];
        const uint32_t *label = tile->wave->arena + entry->tag;
        __builtin_prefetch(label + (entry->first_two & 0xffff));
        __builtin_prefetch(label + (entry->first_two >> 16));
        __builtin_prefetch(label + (entry->third_and_box & 0xffff));
    }
    __asm__ volatile(""); /* or gcc finds that the function does nothing, and drops its calls */
}

/* Draws the first `count` triangles of the tile's order. Each round is chosen before the one ahead
 * of it is drawn, so that its vertices have time to come from memory. The hierarchical z is updated
 * once enough has been drawn to pay for it. */
static void rasterize(struct tile *tile, enum raster_mode fate, int count)
{
    enum { ENOUGH = 2 * ROUND };
    const int mode = (int)fate | (is_multisampled(tile) ? SUBSAMPLED : 0);
    struct round round;
    struct visits visits;
    int taken = lesser(ROUND, count), drawn_since = ROUND;
    int32_t next[ROUND_ROOM];
    memcpy(next, tile->order, sizeof next);
    prefetch_corners(tile, next, taken);
    for (int next_count = taken; next_count > 0; drawn_since += round.count) {
        memcpy(round.numbers, next, sizeof next);
        round.count = next_count;
        set_up_round(tile, &round);
        if (drawn_since >= ENOUGH) {
            update_hierarchical_z(tile);
            drawn_since = 0;
        }
        if (fate == VISIBILITY && tile->tally.wins > MANY_WINS)
            prune_wins(tile);
        next_count = choose_round(tile, &taken, count, next);
        prefetch_corners(tile, next, next_count);
        list_visits(tile, &round, &visits);
        draw_visits(tile, mode, &round, &visits);
    }
}
