/* What SSE2 and NEON, with four lanes each, do alike. */
#pragma once

enum { LANES = 4 };

#define OWN_COUNT_LANES
#include "math/lanes_vector.h"

INLINE unsigned mask_bits(mask lanes);

INLINE integer choose_int(mask condition, integer yes, integer no)
{
    return (yes & condition) | (no & ~condition);
}

INLINE real choose(mask condition, real yes, real no)
{
    return (real)choose_int(condition, (integer)yes, (integer)no);
}

INLINE integer minimum_int(integer a, integer b)
{
    return choose_int(a < b, a, b);
}

INLINE integer maximum_int(integer a, integer b)
{
    return choose_int(a > b, a, b);
}

INLINE integer load_bytes(const uint8_t *from)
{
    return (integer){from[0], from[1], from[2], from[3]};
}

INLINE word join_halves(integer low, integer high)
{
    return ((word)low & 0xffffU) | (word)high << 16;
}

INLINE word pair_of_byte(word byte)
{
    return byte << 8 | byte << 24;
}

INLINE word pair_weigh(word weights, word values)
{
    halves even = (halves)((signed_halves)((halves)values << 8) >> 8);
    halves odd = (halves)((signed_halves)values >> 8);
    return (word)(even * ((halves)weights & 0xff) + odd * ((halves)weights >> 8));
}

INLINE struct quad transpose(struct quad in)
{
    word low01 = __builtin_shufflevector(in.at[0], in.at[1], 0, 4, 1, 5);
    word high01 = __builtin_shufflevector(in.at[0], in.at[1], 2, 6, 3, 7);
    word low23 = __builtin_shufflevector(in.at[2], in.at[3], 0, 4, 1, 5);
    word high23 = __builtin_shufflevector(in.at[2], in.at[3], 2, 6, 3, 7);
    return (struct quad){{__builtin_shufflevector(low01, low23, 0, 1, 4, 5),
                          __builtin_shufflevector(low01, low23, 2, 3, 6, 7),
                          __builtin_shufflevector(high01, high23, 0, 1, 4, 5),
                          __builtin_shufflevector(high01, high23, 2, 3, 6, 7)}};
}

INLINE word load_row(const uint32_t *base, const uint32_t *index)
{
    word row;
    memcpy(&row, base + *index, sizeof row);
    return row;
}

/* SSE2 has no instruction for this. */
INLINE int count_lanes(mask chosen)
{
    static const uint8_t counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    return counts[mask_bits(chosen)];
}

static const integer chosen_orders[16] = {
    {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
    {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};

INLINE integer chosen_lanes(mask chosen)
{
    return chosen_orders[mask_bits(chosen)];
}

INLINE int store_chosen(int32_t *to, integer values, mask chosen)
{
    const integer *order = &chosen_orders[mask_bits(chosen)];
    struct spilled lanes;
    spill(&lanes, values);
    UNROLLED for (int i = 0; i < LANES; i++) to[i] = (int32_t)lanes.at[(*order)[i]];
    return count_lanes(chosen);
}

INLINE integer load_splat(const int32_t *from)
{
    return *from + (integer){0};
}

INLINE mask mask_of(unsigned bits)
{
    return ((int32_t)bits & (integer){1, 2, 4, 8}) > 0;
}

INLINE integer load_ranked(const int32_t *from, unsigned bits)
{
    const unsigned second = bits & 1, third = second + (bits >> 1 & 1);
    return (integer){from[0], from[second], from[third], from[third + (bits >> 2 & 1)]};
}

INLINE integer load_chosen(const int32_t *from, unsigned bits)
{
    integer values;
    memcpy(&values, from, sizeof values);
    return bits == 15 ? values : load_ranked(from, bits);
}

#include "math/lanes_quads.h"
