/* Drawing a round's visits, up to the first of a large triangle. */
#pragma once

#include "engine/kernel/visits.inc"

/* At one part of a patch. `place` is the pair of each lane in the first part, in samples. */
INLINE real nearness_in_part(enum raster_mode mode, const struct round *round, size_t i, word place,
                             int part)
{
    const struct lane_offset offset = part_offset(mode, part);
    const float step = (float)SUBPIXELS / (float)grain_of(mode);
    const real x = to_real(round->x[0][i] + pair_dot(place, splat_word(SUBPIXELS)));
    const real y = to_real(round->y[0][i] + (integer)(place >> 8));
    integer edges[3];
    UNROLLED for (int k = 0; k < 3; k++) edges[k] =
        round->values[part][k][i] +
        pair_dot(splat_word((uint32_t)round->steps[k][i]), place * (uint32_t)grain_of(mode));

    /* The offsets are whole numbers far below 2^24, and so add exactly. They are negated and
     * subtracted, since a compiler may drop a subtraction of zero, but not an addition. */
    const struct depth_plane depth = depth_in(round, i);
    return if_covered(
        nearness_at(&depth, x - to_real(-offset.right) * step, y - to_real(-offset.down) * step),
        edges);
}

INLINE void draw_visit(struct tile *tile, enum raster_mode mode, const struct round *round,
                       const int32_t *visit, struct tally *tally)
{
    const size_t i = visit_byte(visit, VISIT_OWNER);
    const size_t at = visit_byte(visit, VISIT_X) * TILE + visit_byte(visit, VISIT_Y) * STRIP;
    const int32_t key = round->numbers[i] * TILE_SAMPLES + (int32_t)at;
    const integer number = load_splat(round->numbers + i);
    const word place = (word)(load_splat(visit) & PLACE_IN_TILE) +
                       join_halves(column_of(lane_numbers()), row_of(lane_numbers()));
    real nearness[MOST_PARTS];
    UNROLLED for (int part = 0; part < parts_of(mode); part++) nearness[part] =
        nearness_in_part(mode, round, i, place, part);
    UNROLLED for (int part = 0; part < parts_of(mode); part += subsamples_of(mode))
    {
        const mask passes =
            test_depth(tile, mode, at + (size_t)part * LANES, number, nearness + part, tally);
        if (fate_in(mode) == VISIBILITY)
            tile->wins[tally->wins++] = kept_if(any(passes), key + part * LANES);
        else
            note_passes(tile, mode, key + part * LANES, passes, tally);
    }
}

/* Draws visits up to the next that is large, and returns that. */
INLINE const int32_t *draw_small(struct tile *tile, enum raster_mode mode,
                                 const struct round *round, const int32_t *visit)
{
    struct tally tally = tile->tally;
    const size_t earlier = tally.wins;
    for (; *visit >= 0; visit++) {
        draw_visit(tile, mode, round, visit, &tally);
        if (queues(mode))
            shade_if_full(tile, &tally);
    }
    if (fate_in(mode) == VISIBILITY && tally.wins > earlier)
        tally.wins = earlier + sift(tile->wins + earlier, tally.wins - earlier);
    tile->tally = tally;
    return visit;
}
