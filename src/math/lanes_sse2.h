/* Four lanes, on any x86-64. */
#pragma once

#include <emmintrin.h>

#include "math/lanes_narrow.h"

#define KERNELS kernels_sse2

INLINE unsigned mask_bits(mask lanes)
{
    return (unsigned)_mm_movemask_ps((real)lanes);
}

INLINE real minimum(real a, real b)
{
    return _mm_min_ps(a, b);
}

INLINE real maximum(real a, real b)
{
    return _mm_max_ps(a, b);
}

INLINE real root(real value)
{
    return _mm_sqrt_ps(value);
}

/* From 2^23 up, every float is whole already. */
INLINE real round_down(real value)
{
    integer whole = (integer)_mm_cvttps_epi32(value);
    real below = to_real((integer)((word)whole + (word)(to_real(whole) > value)));
    return choose((real)((word)value & 0x7fffffffU) < 0x1p23F, below, value);
}

INLINE integer rounded(real value)
{
    return (integer)_mm_cvtps_epi32(value);
}

INLINE __m128 half_determinant(__m128i a, __m128i b, __m128i c, __m128i d)
{
    return _mm_cvtpd_ps(_mm_cvtepi32_pd(a) * _mm_cvtepi32_pd(d) -
                        _mm_cvtepi32_pd(b) * _mm_cvtepi32_pd(c));
}

INLINE __m128i upper(integer value)
{
    return _mm_shuffle_epi32((__m128i)value, 0xee);
}

INLINE real determinant(integer a, integer b, integer c, integer d)
{
    return _mm_movelh_ps(half_determinant((__m128i)a, (__m128i)b, (__m128i)c, (__m128i)d),
                         half_determinant(upper(a), upper(b), upper(c), upper(d)));
}

/* In each lane, the sum of the products of the two signed halves. */
INLINE integer pair_dot(word a, word b)
{
    return (integer)_mm_madd_epi16((__m128i)a, (__m128i)b);
}

INLINE word pair_multiply_high(word a, word b)
{
    return (word)_mm_mulhi_epi16((__m128i)a, (__m128i)b);
}
