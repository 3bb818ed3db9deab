/* Listing the patches in which a round's small triangles may show. A loop over each box would end
 * at a different count every time, and the CPU would guess wrong. So the windows that cover all the
 * boxes go in one list, and then their patches, less those that are shut out or hidden, in another.
 */
#pragma once

#include "engine/kernel/hierarchical_z.inc"
#include "engine/kernel/set_up.inc"

/* A visit is one triangle at one patch: a pair, with the triangle's place in the round as its
 * second byte. A large triangle has a single visit, marked IS_LARGE, which keeps its turn. */
enum { VISIT_X, VISIT_OWNER, VISIT_Y };

_Static_assert(ROUND <= UINT8_MAX, "a byte holds a visit's owner");

/* The windows of the boxes, end to end. Those of one box go down one column after another. */
struct boxes {
    uint8_t owners[WINDOW_ROOM];
    int32_t starts[ROUND_ROOM], counts[ROUND_ROOM], first_visits[ROUND_ROOM];
    int32_t last_patches[ROUND_ROOM]; /* pairs */
    int32_t next_column[ROUND_ROOM];  /* the pair from below one column to the top of the next */
    float per_height[ROUND_ROOM];
    int total;
};

INLINE size_t visit_byte(const int32_t *visit, int byte)
{
    return ((const uint8_t *)visit)[byte];
}

INLINE void measure_boxes(enum raster_mode mode, const struct round *round, int at,
                          struct boxes *to)
{
    const int rows = patch_rows_of(mode);
    const integer corner = load_int(round->corner + at);
    const word last = (word)((load_int(round->size + at) - 0x10001) & ~(corner >> 31));
    const word width = (last & 0xffff) / WINDOW_STRIPS + 1, height = (last >> 16) / WINDOW_ROWS + 1;
    const word to_last = pair_multiply(last, splat_word(STRIP | (uint32_t)rows << 16));
    store_int(to->counts + at, pair_dot(width, height));
    store_int(to->first_visits + at, corner | (lane_numbers() + at) << 8 * VISIT_OWNER);
    store_int(to->last_patches + at, (corner & PLACE_IN_TILE) + (integer)to_last);
    store_int(to->next_column + at,
              WINDOW_STRIPS * STRIP - ((integer)height * (WINDOW_ROWS * rows) << 16));

    /* A little over, so that a whole quotient is not rounded down to the one before. */
    store(to->per_height + at, 1.001F / to_real((integer)height));
}

INLINE void lay_out_boxes(enum raster_mode mode, const struct round *round, struct boxes *to)
{
    enum { FEW = 8 };
    const int count = round->count;
    for (int at = 0; at < count; at += LANES)
        measure_boxes(mode, round, at, to);
    int total = 0;
    for (int i = 0; i < count; i++) {
        memset(to->owners + total, i, FEW);
        if (__builtin_expect(to->counts[i] > FEW, false))
            memset(to->owners + total, i, MOST_WINDOWS);
        to->starts[i] = total;
        total += to->counts[i];
    }
    memset(to->owners + total, count - 1, MOST_LANES + 1); /* for the lanes past the end */
    to->total = total;
}

/* The first visit of each of a vector of windows, from number `at` on. */
INLINE integer windows_from(enum raster_mode mode, const struct boxes *boxes, int at)
{
    const uint8_t *bytes = boxes->owners + at;
    const struct owners owners = {*bytes,
                                  mask_bits(less_int(load_bytes(bytes), load_bytes(bytes + 1)))};
    const integer window = lane_numbers() + at - owned_int(owners, boxes->starts);
    const integer column = truncated(to_real(window) * owned(owners, boxes->per_height));
    return owned_int(owners, boxes->first_visits) +
           (window * (WINDOW_ROWS * patch_rows_of(mode)) << 16) +
           column * owned_int(owners, boxes->next_column);
}

/* A stamp may hold several patches, which then share its value. */
INLINE real farthest_in_patches(const struct tile *tile, enum raster_mode mode,
                                const int32_t *window)
{
    const word stamps = bits_of(farthest_from(tile, visit_byte(window, VISIT_X) * (STAMPS / STRIP) +
                                                        visit_byte(window, VISIT_Y) / STRIP));
    if (patch_rows_of(mode) == STRIP)
        return from_bits(stamps);
    const struct quad rows = transpose((struct quad){{stamps, stamps, stamps, stamps}});
    const integer down = (lane_numbers() & (WINDOW_ROWS - 1)) * patch_rows_of(mode);
    return choose(less_int(down, splat_int(STRIP)), from_bits(rows.at[0]), from_bits(rows.at[1]));
}

/* Those that cannot show are DROPPED. */
INLINE integer visits_in_window(const struct tile *tile, enum raster_mode mode,
                                const struct round *round, const struct boxes *boxes,
                                const int32_t *window)
{
    const size_t i = visit_byte(window, VISIT_OWNER);
    const integer lanes = lane_numbers();
    const integer visits =
        load_splat(window) + (integer)join_halves(lanes / WINDOW_ROWS * STRIP,
                                                  lanes % WINDOW_ROWS * patch_rows_of(mode));
    const word place = (word)visits & 0x00ff00ffU;
    const word to_last = (word)load_splat(boxes->last_patches + i) - place;

    /* Each of these is negative where it rules a patch out. */
    integer signs = choose_int(less(splat(round->most[i]), farthest_in_patches(tile, mode, window)),
                               splat_int(-1), splat_int(0));
    UNROLLED for (int k = 0; k < 3; k++) signs |=
        load_splat(round->best[k] + i) +
        pair_dot((word)load_splat(round->steps[k] + i), place * (uint32_t)grain_of(mode));
    signs &= ~visits;                            /* a large triangle is spared all that */
    signs |= (integer)(to_last | to_last << 16); /* beyond the box, in y or in x */
    return visits | signs >> 31;
}

INLINE size_t list_visits_as(struct tile *tile, enum raster_mode mode, const struct round *round,
                             const struct chosen *next)
{
    const uint32_t *arena = tile->wave->arena;
    const size_t coming = (size_t)next->count;
    struct boxes boxes;
    int32_t windows[WINDOW_ROOM];
    lay_out_boxes(mode, round, &boxes);
    const int total = boxes.total;
    for (int at = 0; at < total; at += LANES)
        store_int(windows + at, windows_from(mode, &boxes, at));
    for (size_t i = 0; i < (size_t)total; i++) {
        if (i < coming)
            prefetch_corners(arena, next, i);
        store_int(tile->visits + i * LANES,
                  visits_in_window(tile, mode, round, &boxes, windows + i));
    }
    return sift(tile->visits, (size_t)total * LANES);
}

/* Returns how many there are. This waits for no memory, so it asks for the `next` round's corners,
 * a few at a time: all at once they would fill the CPU's queue of misses, and stall it. */
LOOP size_t list_visits(struct tile *tile, const struct round *round, const struct chosen *next)
{
    return is_multisampled(tile) ? list_visits_as(tile, SUBSAMPLED, round, next)
                                 : list_visits_as(tile, AT_CENTERS, round, next);
}
