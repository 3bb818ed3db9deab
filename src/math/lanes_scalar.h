/* One lane: what each operation means. Include math/lanes.h, not this. */
#pragma once

enum { LANES = 1 };

typedef float real;
typedef int32_t integer;
typedef uint32_t word;
typedef int mask; /* the result of a comparison; combine with & and | */

INLINE mask less(real a, real b)
{
    return a < b;
}

INLINE mask at_most(real a, real b)
{
    return a <= b;
}

INLINE mask less_int(integer a, integer b)
{
    return a < b;
}

INLINE mask equal_int(integer a, integer b)
{
    return a == b;
}

INLINE mask mask_not(mask lanes)
{
    return !lanes;
}

/* One bit per lane. */
INLINE unsigned mask_bits(mask lanes)
{
    return (unsigned)lanes;
}

INLINE real choose(mask condition, real yes, real no)
{
    return condition ? yes : no;
}

INLINE integer choose_int(mask condition, integer yes, integer no)
{
    return condition ? yes : no;
}

/* Both give `b` for a NaN or for zeros of unlike sign, on which CPUs' own instructions disagree. */
INLINE real minimum(real a, real b)
{
    return a < b ? a : b;
}

INLINE real maximum(real a, real b)
{
    return a > b ? a : b;
}

INLINE integer minimum_int(integer a, integer b)
{
    return a < b ? a : b;
}

INLINE integer maximum_int(integer a, integer b)
{
    return a > b ? a : b;
}

INLINE real root(real value)
{
    return __builtin_sqrtf(value);
}

INLINE real round_down(real value)
{
    return __builtin_floorf(value);
}

/* Conversions need a value in range: clamp first. */
INLINE integer truncated(real value)
{
    return (integer)value;
}

INLINE integer rounded(real value)
{
    return (integer)__builtin_lrintf(value);
}

INLINE real to_real(integer value)
{
    return (real)value;
}

INLINE integer load_bytes(const uint8_t *from)
{
    return *from;
}

INLINE int32_t first_lane(integer value)
{
    return value;
}

/* a d − b c, rounded once. Doubles hold the products exactly while each factor is below 2^26. */
INLINE real determinant(integer a, integer b, integer c, integer d)
{
    return (real)((double)a * d - (double)b * c);
}

/* Four neighbouring words, starting `index` words after `base`. */
struct quad {
    word at[4];
};

INLINE struct quad gather_quad(const void *base, integer index)
{
    struct quad quad;
    memcpy(&quad, (const uint32_t *)base + index, sizeof quad);
    return quad;
}

/* The same, where the lanes' indices are in memory already. */
INLINE struct quad gather_spilled(const void *base, const uint32_t *index)
{
    return gather_quad(base, (integer)*index);
}

/* Writes lane i's four words at `to` + i × `stride` words. */
INLINE void scatter_quad(uint32_t *to, size_t stride, struct quad quad)
{
    (void)stride;
    memcpy(to, &quad, sizeof quad);
}

/* 0, 1, 2 and so on. */
INLINE integer lane_numbers(void)
{
    return 0;
}

/* Colours are filtered two channels at a time, as a pair of 16-bit halves of a word. */
INLINE word join_halves(int32_t low, int32_t high)
{
    return ((word)low & 0xffffU) | (word)high << 16;
}

INLINE int32_t low_half(word pair)
{
    return (int16_t)pair;
}

INLINE int32_t high_half(word pair)
{
    return (int16_t)(pair >> 16);
}

INLINE word pair_add(word a, word b)
{
    return join_halves(low_half(a) + low_half(b), high_half(a) + high_half(b));
}

INLINE word pair_subtract(word a, word b)
{
    return join_halves(low_half(a) - low_half(b), high_half(a) - high_half(b));
}

INLINE word pair_multiply(word a, word b)
{
    return join_halves(low_half(a) * low_half(b), high_half(a) * high_half(b));
}

/* Zeros come in at the top of each half. */
INLINE word pair_shift_down(word pair, int bits)
{
    return join_halves((uint16_t)pair >> bits, (int32_t)(pair >> 16 >> bits));
}

/* A byte, times 256, in both halves. */
INLINE word pair_of_byte(word byte)
{
    return byte << 8 | byte << 24;
}

/* The sum of the products of the two signed halves. */
INLINE integer pair_dot(word a, word b)
{
    return low_half(a) * low_half(b) + high_half(a) * high_half(b);
}

/* The top halves of the products. */
INLINE word pair_multiply_high(word a, word b)
{
    return join_halves(low_half(a) * low_half(b) >> 16, high_half(a) * high_half(b) >> 16);
}

INLINE int32_t byte_product(word weights, word values, int byte)
{
    return (uint8_t)(weights >> 8 * byte) * (int8_t)(values >> 8 * byte);
}

/* In each half, the sum of two signed bytes of `values` times two unsigned bytes of `weights`. */
INLINE word pair_weigh(word weights, word values)
{
    return join_halves(byte_product(weights, values, 0) + byte_product(weights, values, 1),
                       byte_product(weights, values, 2) + byte_product(weights, values, 3));
}
