/* Dropping hidden triangles before their vertices are read (Greene, Kass and Miller, 1993).
 *
 * The buffer holds the least nearness in each stamp. A triangle whose nearest corner is below that
 * in every stamp of its box cannot pass the depth test. Samples only ever come nearer, so an old
 * value is still safe, and the buffer is brought up to date only now and then. */
#pragma once

#include "engine/kernel/subsamples.inc"

/* It may be another tile's. */
INLINE void forget_hierarchical_z(struct tile *tile)
{
    for (int stamp = 0; stamp < STAMP_ROOM; stamp += LANES)
        store(tile->hierarchical_z + stamp, splat(-FLT_MAX));
}

/* A stamp is sixteen neighbouring samples of a strip, and stamps are numbered in that order. */
LOOP void update_hierarchical_z(struct tile *tile)
{
    if (is_multisampled(tile))
        fold_subsamples(tile);
    for (int stamp = 0; stamp < STAMPS * STAMPS; stamp += LANES) {
        struct quad rows;
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++) {
            static const uint32_t starts[] = {0,   16,  32,  48,  64,  80,  96,  112,
                                              128, 144, 160, 176, 192, 208, 224, 240};
            const uint32_t *first = tile->layers[LAYER_NEARNESS] + (size_t)stamp * 16;
            real upper = minimum(from_bits(load_row(first, starts + i)),
                                 from_bits(load_row(first + 4, starts + i)));
            real lower = minimum(from_bits(load_row(first + 8, starts + i)),
                                 from_bits(load_row(first + 12, starts + i)));
            rows.at[i] = bits_of(minimum(upper, lower));
        }
        store(tile->hierarchical_z + stamp, least_in(transpose(rows)));
    }
}

/* The level above the stamps, against which the next wave tests its meshlets. */
static void record_farthest(struct tile *tile, struct tile_record *record)
{
    enum { SIDE = STAMPS / CELLS };
    update_hierarchical_z(tile);
    for (int stamp = 0; stamp < STAMPS * STAMPS; stamp++) {
        int column = stamp / STAMPS, row = stamp % STAMPS;
        float *cell = &record->farthest[column / SIDE][row / SIDE];
        if ((column % SIDE == 0 && row % SIDE == 0) || tile->hierarchical_z[stamp] < *cell)
            *cell = tile->hierarchical_z[stamp];
    }
}

/* A lane for each stamp of the window that starts at one. */
INLINE real farthest_from(const struct tile *tile, size_t stamp)
{
    static const uint32_t strips[] = {[4] = STAMPS, [8] = 2 * STAMPS, [12] = 3 * STAMPS};
    return from_bits(load_row((const void *)(tile->hierarchical_z + stamp), strips));
}

/* For the sizes of box that fit in the widest window, the lanes that lie beyond them, and bit 16.
 */
static const uint32_t lanes_beyond[4 * STAMPS] = {
    [0] = 0x1fffe,          0x1fffc, 0x1fff8, 0x1fff0,
    [STAMPS] = 0x1ffee,     0x1ffcc, 0x1ff88, 0x1ff00,
    [2 * STAMPS] = 0x1feee, 0x1fccc, 0x1f888, 0x1f000,
    [3 * STAMPS] = 0x1eeee, 0x1cccc, 0x18888, 0x10000};

/* In the stamps from `first` to `size` further on. True, untested, if they outgrow a window. */
INLINE bool may_show_in(const struct tile *tile, float nearest, size_t first, size_t size)
{
    const unsigned hidden = mask_bits(less(splat(nearest), farthest_from(tile, first)));
    return (hidden | lanes_beyond[size]) < 0x1ffff;
}

LOOP bool may_show_anywhere(const struct tile *tile, float nearest, int first, int size)
{
    const int strips = size / STAMPS, rows = size % STAMPS;
    for (int strip = 0; strip <= strips; strip += WINDOW_STRIPS) {
        for (int row = 0; row <= rows; row += WINDOW_ROWS) {
            const int start = first + strip * STAMPS + row;
            const int part = lesser(strips - strip, WINDOW_STRIPS - 1) * STAMPS +
                             lesser(rows - row, WINDOW_ROWS - 1);
            if (may_show_in(tile, nearest, (size_t)start, (size_t)part))
                return true;
        }
    }
    return false;
}

/* A box that outgrows a window, but not 4 × 8 stamps, is kept: a loop would cost more than it
 * saves. */
INLINE bool may_be_seen(const struct tile *tile, const struct entry *entry)
{
    enum { MODEST_BITS = 3 * STAMPS | 7 };
    const uint8_t *box = (const uint8_t *)&entry->third_and_box + 2;
    return __builtin_expect(box[1] & ~MODEST_BITS, false)
               ? may_show_anywhere(tile, entry->nearest, box[0], box[1])
               : may_show_in(tile, entry->nearest, box[0], box[1]);
}

/* Takes triangles from the tile's order until it has nearly a round of them that may show. `taken`
 * of `count` are gone already. Returns how many it kept. */
LOOP int choose_round(const struct tile *tile, int *taken, int count, int32_t *kept)
{
    size_t total = 0;
    int next = *taken;
    while (next < count && total <= ROUND - ROUND / 8) {
        const int size = lesser(count - next, ROUND - (int)total);
        const int32_t *numbers = tile->order + next;
        for (size_t i = 0; i < (size_t)size; i++)
            kept[total + i] =
                kept_if(may_be_seen(tile, &tile->list.entries[numbers[i]]), numbers[i]);
        total += sift(kept + total, (size_t)size);
        next += size;
    }
    *taken = next;
    return (int)total;
}
