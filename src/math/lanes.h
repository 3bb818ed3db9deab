/* Lanes let each formula be written once.
 *
 * A `real` is a plain float in most of the library, and a vector of 4, 8 or 16 floats where the
 * engine compiles the same source for an instruction set. C's operators work on both. What they
 * lack is in lanes_scalar.h, which is the definition, and in one header per instruction set that
 * must give the same bits in every lane.
 *
 * Exactness comes from using little: + − × ÷ and square root, which IEEE 754 fixes to the last bit,
 * and comparisons that choose between values. */
#pragma once

#include <float.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__ || defined(__ASSOCIATIVE_MATH__) ||             \
    defined(__RECIPROCAL_MATH__) || defined(__NO_SIGNED_ZEROS__) || FLT_EVAL_METHOD % 16 != 0
#error "Camber needs IEEE arithmetic to draw the same bytes everywhere: no -ffast-math, no x87"
#endif

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Camber keeps a colour in a word with red as its lowest byte, which must be its first"
#endif

/* With a sanitizer's checks in every inlined copy, the kernels take minutes to compile. */
#ifdef SANITIZED
#define INLINE static inline __attribute__((unused))
#else
#define INLINE static inline __attribute__((always_inline, unused))
#endif

/* Too large to copy into each caller. */
#define OUTLINE __attribute__((unused)) static

#define UNROLLED _Pragma("GCC unroll 16")

/* A hot loop that has the registers to itself, and its own line in a profile. */
#define LOOP __attribute__((noinline, unused)) static

/* The same pointer, of which the compiler then knows nothing. It would otherwise work out the
 * address of every member before a loop, and have to keep them all on the stack. */
INLINE void *afresh(void *pointer)
{
    __asm__ volatile("" : "+r"(pointer));
    return pointer;
}

/* Arrays that lanes read or write are this much longer than their contents. */
enum { MOST_LANES = 16 };

#ifndef LANES_HEADER
#define LANES_HEADER "math/lanes_scalar.h"
#endif
#include LANES_HEADER

/* For a struct of vectors, whose neighbouring members should share a line of the cache. */
#define LINE_ALIGNED _Alignas(LANES > 1 ? 64 : 4)

INLINE int whole_vectors(int count)
{
    return (count + MOST_LANES - 1) & -MOST_LANES;
}

/* Subtracting zero changes nothing, not even −0, and spreads a number over the lanes. */
INLINE real splat(float value)
{
    return value - (real){0};
}

INLINE integer splat_int(int32_t value)
{
    return value + (integer){0};
}

INLINE word splat_word(uint32_t value)
{
    return value + (word){0};
}

INLINE real load(const void *from)
{
    real value;
    memcpy(&value, from, sizeof value);
    return value;
}

INLINE integer load_int(const void *from)
{
    integer value;
    memcpy(&value, from, sizeof value);
    return value;
}

INLINE void store(void *to, real value)
{
    memcpy(to, &value, sizeof value);
}

INLINE void store_int(void *to, integer value)
{
    memcpy(to, &value, sizeof value);
}

INLINE word bits_of(real value)
{
    word bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

INLINE real from_bits(word bits)
{
    real value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

INLINE mask no_lanes(void)
{
    return less_int(splat_int(0), splat_int(0));
}

INLINE bool any(mask lanes)
{
    return mask_bits(lanes) != 0;
}

INLINE bool all(mask lanes)
{
    return mask_bits(lanes) == (1U << LANES) - 1;
}

#ifndef OWN_COUNT_LANES
INLINE int count_lanes(mask lanes)
{
    return __builtin_popcount(mask_bits(lanes));
}
#endif

INLINE real absolute(real value)
{
    return from_bits(bits_of(value) & 0x7fffffffU);
}

/* `value`, negated where `sign` is negative. */
INLINE real times_sign(real value, real sign)
{
    return from_bits(bits_of(value) ^ (bits_of(sign) & 0x80000000U));
}

/* NaN comes out as `low`, so the result is always safe to convert to an integer. */
INLINE real clamp(real value, float low, float high)
{
    return minimum(maximum(value, splat(low)), splat(high));
}

#ifndef OWN_PACK_BYTES
/* Each is rounded and held within 0 to 255, and the first is the lowest byte. */
INLINE word pack_bytes(const real values[4])
{
    word bytes = splat_word(0);
    UNROLLED for (int i = 0; i < 4; i++) bytes |= (word)rounded(clamp(values[i], 0, 255)) << 8 * i;
    return bytes;
}
#endif

INLINE real mix(real from, real to, real share)
{
    return from + (to - from) * share;
}

INLINE real fraction(real value)
{
    return value - round_down(value);
}

/* The four floats around a point of a grid whose rows are `stride` apart. */
struct square {
    real top_left, top_right, bottom_left, bottom_right;
};

/* `index` is that of the top left one. */
INLINE struct square gather_square(const float *grid, int stride, const integer *index)
{
    struct quad top = gather_spilled(grid, (const uint32_t *)index);
    struct quad bottom = gather_spilled(grid + stride, (const uint32_t *)index);
    return (struct square){from_bits(top.at[0]), from_bits(top.at[1]), from_bits(bottom.at[0]),
                           from_bits(bottom.at[1])};
}

INLINE real mix_square(struct square square, real across, real down)
{
    return mix(mix(square.top_left, square.top_right, across),
               mix(square.bottom_left, square.bottom_right, across), down);
}
