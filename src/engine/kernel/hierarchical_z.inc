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
    for (int stamp = 0; stamp < STAMPS * STAMPS; stamp += LANES)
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

/* Looks at four stamps of a strip at a time, and gives up on a triangle at the first that it may
 * show in. */
INLINE mask is_hidden(const struct tile *tile, struct quad entries)
{
    integer box = (integer)(entries.at[1] >> 16);
    integer strip = box & 15;
    integer top = box >> 4 & 15;
    integer last_strip = box >> 8 & 15;
    integer bottom = box >> 12;
    real nearest = from_bits(entries.at[2]);
    mask hidden = equal_int(box, box);
    for (integer row = top;;) {
        struct quad farthest = gather_quad(tile->hierarchical_z, strip * STAMPS + row);
        hidden &= less(nearest, from_bits(farthest.at[0]));
#pragma GCC unroll 3
        for (int i = 1; i < 4; i++)
            hidden &= less(nearest, from_bits(farthest.at[i])) | less_int(bottom, row + i);
        mask goes_down = less_int(row + 3, bottom);
        mask goes_right = mask_not(goes_down) & less_int(strip, last_strip);
        if (!any(hidden & (goes_down | goes_right)))
            return hidden;
        row = choose_int(goes_down, row + 4, choose_int(goes_right, top, row));
        strip = choose_int(goes_right, strip + 1, strip);
    }
}

/* Takes triangles from the tile's order until it has about a round of them that may show. `taken`
 * of `count` are gone already. Returns how many it kept. */
LOOP int choose_round(const struct tile *tile, int *taken, int count, int32_t *kept)
{
    int total = 0, first = *taken;
    const int32_t *numbers = tile->order;
    for (; first < count && total <= ROUND - LANES; first += LANES) {
        mask is_real = less_int(lane_numbers(), splat_int(count - first));
        integer these = choose_int(is_real, load_int(numbers + first), splat_int(numbers[first]));
        struct quad entries = gather_quad(tile->list.entries, these * ENTRY_WORDS);
        total += store_chosen(kept + total, these, is_real & mask_not(is_hidden(tile, entries)));
    }
    *taken = first;
    return total;
}
