/* Sixteen lanes, with AVX-512 F, BW, DQ and VL. */
#pragma once

#include <immintrin.h>

enum { LANES = 16 };

#define MASK_REGISTERS
#include "math/lanes_vector.h"

#define OWN_PACK_BYTES
#define KERNELS kernels_avx512

typedef __mmask16 mask;

INLINE mask less(real a, real b)
{
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
}

INLINE mask at_most(real a, real b)
{
    return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ);
}

INLINE mask less_int(integer a, integer b)
{
    return _mm512_cmplt_epi32_mask((__m512i)a, (__m512i)b);
}

INLINE mask equal_int(integer a, integer b)
{
    return _mm512_cmpeq_epi32_mask((__m512i)a, (__m512i)b);
}

INLINE mask mask_not(mask lanes)
{
    return _knot_mask16(lanes);
}

INLINE unsigned mask_bits(mask lanes)
{
    return lanes;
}

INLINE real choose(mask condition, real yes, real no)
{
    return _mm512_mask_blend_ps(condition, no, yes);
}

INLINE integer choose_int(mask condition, integer yes, integer no)
{
    return (integer)_mm512_mask_blend_epi32(condition, (__m512i)no, (__m512i)yes);
}

INLINE real minimum(real a, real b)
{
    return _mm512_min_ps(a, b);
}

INLINE real maximum(real a, real b)
{
    return _mm512_max_ps(a, b);
}

INLINE integer minimum_int(integer a, integer b)
{
    return (integer)_mm512_min_epi32((__m512i)a, (__m512i)b);
}

INLINE integer maximum_int(integer a, integer b)
{
    return (integer)_mm512_max_epi32((__m512i)a, (__m512i)b);
}

INLINE real root(real value)
{
    return _mm512_sqrt_ps(value);
}

INLINE real round_down(real value)
{
    return _mm512_floor_ps(value);
}

INLINE integer rounded(real value)
{
    return (integer)_mm512_cvtps_epi32(value);
}

INLINE integer load_bytes(const uint8_t *from)
{
    return (integer)_mm512_cvtepu8_epi32(_mm_loadu_si128((const void *)from));
}

INLINE __m512d lower(integer value)
{
    return _mm512_cvtepi32_pd(_mm512_castsi512_si256((__m512i)value));
}

INLINE __m512d upper(integer value)
{
    return _mm512_cvtepi32_pd(_mm512_extracti32x8_epi32((__m512i)value, 1));
}

INLINE real determinant(integer a, integer b, integer c, integer d)
{
    __m256 low = _mm512_cvtpd_ps(lower(a) * lower(d) - lower(b) * lower(c));
    __m256 high = _mm512_cvtpd_ps(upper(a) * upper(d) - upper(b) * upper(c));
    return _mm512_insertf32x8(_mm512_castps256_ps512(low), high, 1);
}

/* In each lane, the sum of the products of the two signed halves. */
INLINE integer pair_dot(word a, word b)
{
    return (integer)_mm512_madd_epi16((__m512i)a, (__m512i)b);
}

INLINE word pair_multiply_high(word a, word b)
{
    return (word)_mm512_mulhi_epi16((__m512i)a, (__m512i)b);
}

/* Packing saturates. NaN passes `minimum`, and becomes the least integer. */
INLINE word pack_bytes(const real values[4])
{
    const word first = {0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3};
    __m512i whole[4];
    UNROLLED for (int i = 0; i < 4; i++) whole[i] =
        (__m512i)rounded(minimum(_mm512_set1_ps(255), values[i]));
    __m512i bytes = _mm512_packus_epi16(_mm512_packs_epi32(whole[0], whole[1]),
                                        _mm512_packs_epi32(whole[2], whole[3]));
    return (word)_mm512_shuffle_epi8(bytes, (__m512i)(first * 0x01010101U + 0x0c080400U));
}

INLINE word join_halves(integer low, integer high)
{
    return ((word)low & 0xffffU) | (word)high << 16;
}

INLINE word pair_of_byte(word byte)
{
    const word first = {0, 4, 8, 12, 0, 4, 8, 12, 0, 4, 8, 12, 0, 4, 8, 12};
    return (word)_mm512_shuffle_epi8((__m512i)byte, (__m512i)(first * 0x01000100U + 0x00800080U));
}

INLINE word pair_weigh(word weights, word values)
{
    return (word)_mm512_maddubs_epi16((__m512i)weights, (__m512i)values);
}

INLINE struct quad transpose(struct quad in)
{
    __m512i low01 = _mm512_unpacklo_epi32((__m512i)in.at[0], (__m512i)in.at[1]);
    __m512i high01 = _mm512_unpackhi_epi32((__m512i)in.at[0], (__m512i)in.at[1]);
    __m512i low23 = _mm512_unpacklo_epi32((__m512i)in.at[2], (__m512i)in.at[3]);
    __m512i high23 = _mm512_unpackhi_epi32((__m512i)in.at[2], (__m512i)in.at[3]);
    return (struct quad){
        {(word)_mm512_unpacklo_epi64(low01, low23), (word)_mm512_unpackhi_epi64(low01, low23),
         (word)_mm512_unpacklo_epi64(high01, high23), (word)_mm512_unpackhi_epi64(high01, high23)}};
}

INLINE word load_row(const uint32_t *base, const uint32_t *index)
{
    __m512i row = _mm512_castsi128_si512(_mm_loadu_si128((const void *)(base + index[0])));
    row = _mm512_inserti32x4(row, _mm_loadu_si128((const void *)(base + index[4])), 1);
    row = _mm512_inserti32x4(row, _mm_loadu_si128((const void *)(base + index[8])), 2);
    return (word)_mm512_inserti32x4(row, _mm_loadu_si128((const void *)(base + index[12])), 3);
}

INLINE integer chosen_lanes(mask chosen)
{
    return (integer)_mm512_maskz_compress_epi32(chosen, (__m512i)lane_numbers());
}

INLINE int store_chosen(int32_t *to, integer values, mask chosen)
{
    _mm512_storeu_si512(to, _mm512_maskz_compress_epi32(chosen, (__m512i)values));
    return __builtin_popcount(chosen);
}

INLINE mask mask_of(unsigned bits)
{
    return (mask)bits;
}

INLINE integer load_chosen(const int32_t *from, unsigned bits)
{
    return (integer)_mm512_maskz_expand_epi32(mask_of(bits), _mm512_loadu_si512(from));
}

INLINE integer load_splat(const int32_t *from)
{
    return (integer)_mm512_set1_epi32(*from);
}

INLINE integer load_ranked(const int32_t *from, unsigned bits)
{
    __m128i ranks = _mm_maskz_set1_epi8((__mmask16)(bits << 1), 1);
    ranks = _mm_add_epi8(ranks, _mm_slli_si128(ranks, 1));
    ranks = _mm_add_epi8(ranks, _mm_slli_si128(ranks, 2));
    ranks = _mm_add_epi8(ranks, _mm_slli_si128(ranks, 4));
    ranks = _mm_add_epi8(ranks, _mm_slli_si128(ranks, 8));
    return (integer)_mm512_permutexvar_epi32(_mm512_cvtepu8_epi32(ranks), _mm512_loadu_si512(from));
}

#include "math/lanes_quads.h"
