/* Dropping hidden triangles before their vertices are read (Greene, Kass and Miller, 1993).
 *
 * The buffer holds the least nearness in each stamp. A triangle whose nearest corner is below that
 * in every stamp of its box cannot pass the depth test, and likewise a large one's block. Samples
 * only ever come nearer, so an old value is still safe, and the buffer is brought up to date only
 * now and then. */
#pragma once

#include "engine/kernel/subsamples.inc"

/* It may be another tile's. */
INLINE void forget_hierarchical_z(struct tile *tile)
{
    for (int stamp = 0; stamp < STAMP_ROOM; stamp += LANES)
        store(tile->hierarchical_z + stamp, splat(-FLT_MAX));
    tile->has_hierarchical_z = false;
}

/* The least lane of each of LANES vectors. */
INLINE real least_of_each(const real vectors[LANES])
{
    static const uint32_t starts[] = {[4] = 4 * LANES, [8] = 8 * LANES, [12] = 12 * LANES};
    struct quad rows;
    UNROLLED for (size_t i = 0; i < 4; i++)
    {
        const uint32_t *words = (const void *)(vectors + i);
        real least = from_bits(load_row(words, starts));
        UNROLLED for (size_t at = 4; at < LANES; at += 4) least =
            minimum(least, from_bits(load_row(words + at, starts)));
        rows.at[i] = bits_of(least);
    }
    return least_in(transpose(rows));
}

INLINE void least_of_runs(const float *values, size_t size, void *to)
{
    for (size_t stamp = 0; stamp < (size_t)STAMPS * STAMPS; stamp += LANES) {
        real each[LANES];
        UNROLLED for (size_t i = 0; i < LANES; i++, values += size)
        {
            each[i] = load(values);
            UNROLLED for (size_t at = LANES; at < size; at += LANES) each[i] =
                minimum(each[i], load(values + at));
        }
        store((float *)to + stamp, least_of_each(each));
    }
}

/* Of floats, or of whole numbers from 0, which have the same order, one for each of the tile's
 * subsamples. A stamp is sixteen neighbouring pixels of a strip, and they are numbered in that
 * order. Small whole numbers are denormals, so this relies on DEFAULT_FLOAT_MODE. */
LOOP void least_of_stamps(const struct tile *tile, const void *values, void *to)
{
    if (is_multisampled(tile))
        least_of_runs(values, (size_t)SUBSAMPLES * STAMP_SAMPLES, to);
    else
        least_of_runs(values, STAMP_SAMPLES, to);
}

INLINE void update_hierarchical_z(struct tile *tile)
{
    least_of_stamps(tile, depths_of(tile, is_multisampled(tile)), tile->hierarchical_z);
    tile->has_hierarchical_z = true;
    tile->drawn_since = 0;
}

/* Only once enough has been drawn to pay for it. */
INLINE void refresh_hierarchical_z(struct tile *tile)
{
    if (tile->drawn_since >= 2 * ROUND)
        update_hierarchical_z(tile);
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
INLINE bool may_show_in(const struct tile *tile, real nearest, size_t first, size_t size)
{
    const unsigned hidden = mask_bits(less(nearest, farthest_from(tile, first)));
    return (hidden | lanes_beyond[size]) < 0x1ffff;
}

INLINE const uint8_t *box_of(const struct entry *entry)
{
    return (const uint8_t *)&entry->third_and_box + 2;
}

LOOP bool may_show_anywhere(const struct tile *tile, const struct entry *entry)
{
    const int first = box_of(entry)[0], size = box_of(entry)[1];
    const int strips = size / STAMPS, rows = size % STAMPS;
    for (int strip = 0; strip <= strips; strip += WINDOW_STRIPS) {
        for (int row = 0; row <= rows; row += WINDOW_ROWS) {
            const int start = first + strip * STAMPS + row;
            const int part = lesser(strips - strip, WINDOW_STRIPS - 1) * STAMPS +
                             lesser(rows - row, WINDOW_ROWS - 1);
            if (may_show_in(tile, splat(entry->nearest), (size_t)start, (size_t)part))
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
    const uint8_t *box = box_of(entry);
    return __builtin_expect(box[1] & ~MODEST_BITS, false)
               ? may_show_anywhere(tile, entry)
               : may_show_in(tile, splat(entry->nearest), box[0], box[1]);
}

/* Takes triangles from the tile's order until it has nearly a round of them that may show. `taken`
 * of `count` are gone already. Returns how many it kept. */
LOOP int choose_round(struct tile *tile, int *taken, int count, int32_t *kept)
{
    size_t total = 0;
    int next = *taken;
    const struct entry *entries = afresh(tile->list.entries);
    while (next < count && total <= ROUND - ROUND / 8) {
        const int size = lesser(count - next, ROUND - (int)total);
        const int32_t *numbers = tile->order + next;
        for (size_t i = 0; i < (size_t)size; i++)
            kept[total + i] = kept_if(may_be_seen(tile, entries + numbers[i]), numbers[i]);
        total += sift(kept + total, (size_t)size);
        next += size;
    }
    *taken = next;
    return (int)total;
}
