/* Drawing triangles whose boxes hold few patches. A loop over each box would end at a different
 * count every time, and the CPU would guess wrong. So the patches of a whole round's boxes are
 * listed, those that are shut out by an edge or hidden are dropped, and one loop draws the rest. */
#pragma once

#include "engine/kernel/set_up.inc"

/* A visit is one triangle at one patch, in the four bytes of a word. A large triangle has a single
 * visit, which keeps its turn. */
enum { VISIT_X, VISIT_OWNER, VISIT_Y };
enum { IS_LARGE = INT32_MIN, PLACE_IN_TILE = 0x10001 * (TILE - 1) };
enum { VISIT_ROOM = ROUND * MOST_PATCHES + 2 * MOST_LANES };

_Static_assert(ROUND <= UINT8_MAX,
               "a byte holds a visit's owner: its triangle's place in the round");

struct visits {
    _Alignas(64) int32_t all[VISIT_ROOM];
    size_t count;
};

/* The patches of the boxes, end to end. Those of one box go down one strip after another. */
struct boxes {
    uint8_t owners[VISIT_ROOM];
    int32_t starts[ROUND_ROOM], first_visits[ROUND_ROOM];
    int32_t next_strip[ROUND_ROOM]; /* the pair from below one strip to the top of the next */
    int32_t per_height[ROUND_ROOM]; /* floats */
    int total;
};

INLINE void lay_out_boxes(enum raster_mode mode, const struct round *round, struct boxes *to)
{
    const int count = round->count;
    int total = 0;
    for (int i = 0; i < count; i++) {
        const integer owner = splat_int(i * 0x01010101);
        UNROLLED for (size_t at = 0; at < MOST_PATCHES; at += sizeof owner)
            store_int(to->owners + total + at, owner);
        to->starts[i] = total;
        total += round->patches[i] ? round->patches[i] : 1;
    }
    memset(to->owners + total, count, MOST_LANES);
    to->total = total;
    for (int at = 0; at < count; at += LANES) {
        const mask is_large = equal_int(load_int(round->patches + at), splat_int(0));
        const integer height = load_int(round->size + at) >> 16;
        store_int(to->first_visits + at,
                  load_int(round->corner + at) | (lane_numbers() + at) << 8 * VISIT_OWNER |
                      choose_int(is_large, splat_int(IS_LARGE), splat_int(0)));
        store_int(to->next_strip + at, STRIP - (height * patch_rows_of(mode) << 16));

        /* A little over, so that a whole quotient is not rounded down to the one before. */
        store(to->per_height + at, 1.001F / to_real(height));
    }
}

/* The visits of a vector of patches, from number `at` on. */
INLINE integer visits_from(enum raster_mode mode, const struct boxes *boxes, int at,
                           struct owners owners)
{
    const integer patch = lane_numbers() + at - owned_int(owners, boxes->starts);
    const integer strip = truncated(to_real(patch) * owned(owners, boxes->per_height));
    return owned_int(owners, boxes->first_visits) + (patch * patch_rows_of(mode) << 16) +
           strip * owned_int(owners, boxes->next_strip);
}

INLINE mask may_win(const struct tile *tile, enum raster_mode mode, const struct round *round,
                    integer visits, struct owners owners)
{
    const word place = (word)(visits & PLACE_IN_TILE) * (uint32_t)grain_of(mode);
    integer signs = splat_int(0);
    UNROLLED for (int i = 0; i < 3; i++) signs |=
        owned_int(owners, round->best[i]) +
        pair_dot((word)owned_int(owners, round->steps[i]), place);
    const integer stamp = (visits & (TILE - STRIP)) * (STAMPS / STRIP) +
                          (visits >> (8 * VISIT_Y + STAMP_SHIFT) & (STAMPS - 1));
    const real farthest = from_bits(gather_quad(tile->hierarchical_z, stamp).at[0]);
    return less_int(splat_int(-1), signs) & at_most(farthest, owned(owners, round->most));
}

INLINE void list_visits_as(const struct tile *tile, enum raster_mode mode,
                           const struct round *round, struct visits *to)
{
    struct boxes boxes;
    lay_out_boxes(mode, round, &boxes);
    const integer count = splat_int(round->count);
    size_t kept = 0;
    for (int at = 0; at < boxes.total; at += LANES) {
        const integer owner = load_bytes(boxes.owners + at);
        const struct owners owners = {
            boxes.owners[at], mask_bits(less_int(owner, load_bytes(boxes.owners + at + 1)))};
        const integer visits = visits_from(mode, &boxes, at, owners);
        const mask stays =
            may_win(tile, mode, round, visits, owners) | less_int(visits, splat_int(0));
        kept += (size_t)store_chosen(to->all + kept, visits, stays & less_int(owner, count));
    }
    to->count = kept;
}

LOOP void list_visits(const struct tile *tile, const struct round *round, struct visits *to)
{
    if (is_multisampled(tile))
        list_visits_as(tile, SUBSAMPLED, round, to);
    else
        list_visits_as(tile, DEPTH_ONLY, round, to);
}

INLINE size_t visit_byte(const int32_t *visit, int byte)
{
    return ((const uint8_t *)visit)[byte];
}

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

    /* These sums are of whole numbers far below 2^24, and so exact. The compiler may drop a
     * subtraction of zero, but not an addition. */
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
        note_passes(tile, mode, key + part * LANES, passes, tally);
    }
}

/* Draws visits up to the next that is large, and returns that. */
INLINE const int32_t *draw_small(struct tile *tile, enum raster_mode mode,
                                 const struct round *round, const int32_t *visit)
{
    struct tally tally = tile->tally;
    for (; *visit >= 0; visit++) {
        draw_visit(tile, mode, round, visit, &tally);
        if (queues(mode))
            shade_if_full(tile, &tally);
    }
    tile->tally = tally;
    return visit;
}
