/* Eight lanes, with AVX2. */
#pragma once

#include <immintrin.h>

enum { LANES = 8 };

#include "math/lanes_vector.h"

#define KERNELS kernels_avx2

INLINE unsigned mask_bits(mask lanes)
{
    return (unsigned)_mm256_movemask_ps((real)lanes);
}

INLINE real choose(mask condition, real yes, real no)
{
    return _mm256_blendv_ps(no, yes, (real)condition);
}

INLINE integer choose_int(mask condition, integer yes, integer no)
{
    return (integer)choose(condition, (real)yes, (real)no);
}

INLINE real minimum(real a, real b)
{
    return _mm256_min_ps(a, b);
}

INLINE real maximum(real a, real b)
{
    return _mm256_max_ps(a, b);
}

INLINE integer minimum_int(integer a, integer b)
{
    return (integer)_mm256_min_epi32((__m256i)a, (__m256i)b);
}

INLINE integer maximum_int(integer a, integer b)
{
    return (integer)_mm256_max_epi32((__m256i)a, (__m256i)b);
}

INLINE real root(real value)
{
    return _mm256_sqrt_ps(value);
}

INLINE real round_down(real value)
{
    return _mm256_floor_ps(value);
}

INLINE integer rounded(real value)
{
    return (integer)_mm256_cvtps_epi32(value);
}

INLINE integer load_bytes(const uint8_t *from)
{
    return (integer)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)from));
}

INLINE __m256d lower(integer value)
{
    return _mm256_cvtepi32_pd(_mm256_castsi256_si128((__m256i)value));
}

INLINE __m256d upper(integer value)
{
    return _mm256_cvtepi32_pd(_mm256_extracti128_si256((__m256i)value, 1));
}

INLINE real determinant(integer a, integer b, integer c, integer d)
{
    return _mm256_set_m128(_mm256_cvtpd_ps(upper(a) * upper(d) - upper(b) * upper(c)),
                           _mm256_cvtpd_ps(lower(a) * lower(d) - lower(b) * lower(c)));
}

/* In each lane, the sum of the products of the two signed halves. */
INLINE integer pair_dot(word a, word b)
{
    return (integer)_mm256_madd_epi16((__m256i)a, (__m256i)b);
}

INLINE word pair_multiply_high(word a, word b)
{
    return (word)_mm256_mulhi_epi16((__m256i)a, (__m256i)b);
}

INLINE word pair_weigh(word weights, word values)
{
    return (word)_mm256_maddubs_epi16((__m256i)weights, (__m256i)values);
}

INLINE struct quad transpose(struct quad in)
{
    __m256i low01 = _mm256_unpacklo_epi32((__m256i)in.at[0], (__m256i)in.at[1]);
    __m256i high01 = _mm256_unpackhi_epi32((__m256i)in.at[0], (__m256i)in.at[1]);
    __m256i low23 = _mm256_unpacklo_epi32((__m256i)in.at[2], (__m256i)in.at[3]);
    __m256i high23 = _mm256_unpackhi_epi32((__m256i)in.at[2], (__m256i)in.at[3]);
    return (struct quad){
        {(word)_mm256_unpacklo_epi64(low01, low23), (word)_mm256_unpackhi_epi64(low01, low23),
         (word)_mm256_unpacklo_epi64(high01, high23), (word)_mm256_unpackhi_epi64(high01, high23)}};
}

INLINE word load_row(const uint32_t *base, const uint32_t *index)
{
    return (word)_mm256_loadu2_m128i((const void *)(base + index[4]),
                                     (const void *)(base + index[0]));
}

INLINE void store_row(uint32_t *to, size_t stride, word row)
{
    _mm256_storeu2_m128i((void *)(to + stride), (void *)to, (__m256i)row);
}

/* Entry m of the table lists, a nibble each, the numbers of the bits that are set in m. (The pext
 * instruction would do the same, but takes hundreds of cycles on AMD's CPUs before Zen 3.) */
INLINE int store_chosen(int32_t *to, integer values, mask chosen)
{
    static const uint32_t lanes_of[] = {0x0, 0x0,  0x1,  0x10,  0x2,  0x20,  0x21,  0x210,
                                        0x3, 0x30, 0x31, 0x310, 0x32, 0x320, 0x321, 0x3210};
    unsigned bits = mask_bits(chosen);
    uint32_t order = lanes_of[bits & 15] | (lanes_of[bits >> 4] + 0x4444U)
                                               << 4 * __builtin_popcount(bits & 15);
    word lanes = (order + (word){0}) >> (word){0, 4, 8, 12, 16, 20, 24, 28};
    _mm256_storeu_si256((void *)to, _mm256_permutevar8x32_epi32((__m256i)values, (__m256i)lanes));
    return __builtin_popcount(bits);
}

#include "math/lanes_quads.h"
