/* Eight lanes, with AVX2. */
#pragma once

#include <immintrin.h>

enum { LANES = 8 };

#include "math/lanes_vector.h"

#define OWN_PACK_BYTES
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

INLINE word join_halves(integer low, integer high)
{
    return (word)__builtin_shufflevector((halves)low, (halves)((word)high << 16), 0, 17, 2, 19, 4,
                                         21, 6, 23, 8, 25, 10, 27, 12, 29, 14, 31);
}

INLINE __m256d lower(integer value)
{
    return _mm256_cvtepi32_pd(_mm256_castsi256_si128((__m256i)value));
}

INLINE __m256d upper(integer value)
{
    return _mm256_cvtepi32_pd(_mm256_extracti128_si256((__m256i)value, 1));
}

/* The sides of most triangles fit in halves, and then one instruction is exact. */
INLINE real determinant(integer a, integer b, integer c, integer d)
{
    const word sizes =
        ((word)a + 0x4000) | ((word)b + 0x4000) | ((word)c + 0x4000) | ((word)d + 0x4000);
    if (_mm256_testz_si256((__m256i)sizes, _mm256_set1_epi32(-0x8000)))
        return to_real((integer)_mm256_madd_epi16(
            (__m256i)join_halves(a, b), (__m256i)join_halves(d, (integer)(0U - (word)c))));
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

/* Packing saturates. NaN passes `minimum`, and becomes the least integer. */
INLINE word pack_bytes(const real values[4])
{
    const word first = {0, 1, 2, 3, 0, 1, 2, 3};
    __m256i whole[4];
    UNROLLED for (int i = 0; i < 4; i++) whole[i] =
        (__m256i)rounded(minimum(_mm256_set1_ps(255), values[i]));
    __m256i bytes = _mm256_packus_epi16(_mm256_packs_epi32(whole[0], whole[1]),
                                        _mm256_packs_epi32(whole[2], whole[3]));
    return (word)_mm256_shuffle_epi8(bytes, (__m256i)(first * 0x01010101U + 0x0c080400U));
}

INLINE word pair_of_byte(word byte)
{
    const word first = {0, 4, 8, 12, 0, 4, 8, 12};
    return (word)_mm256_shuffle_epi8((__m256i)byte, (__m256i)(first * 0x01000100U + 0x00800080U));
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

/* For each mask m, a byte per lane: RANKS has how many lanes before it are chosen, with its sign
 * set if it is chosen itself. CHOSEN has the chosen lanes' numbers, side by side. */
#define RANK(m, lane) __builtin_popcount((m) & ((1U << (lane)) - 1))
#define RANKS(m, lane) ((uint64_t)(RANK(m, lane) | ((m) >> (lane)&1) << 7) << 8 * (lane))
#define CHOSEN(m, lane) ((uint64_t)((m) >> (lane)&1) * (lane) << 8 * RANK(m, lane))
#define ENTRY(F, m) F(m, 0) | F(m, 1) | F(m, 2) | F(m, 3) | F(m, 4) | F(m, 5) | F(m, 6) | F(m, 7)
#define TABLE_4(F, m) ENTRY(F, m), ENTRY(F, (m) + 1), ENTRY(F, (m) + 2), ENTRY(F, (m) + 3)
#define TABLE_16(F, m) TABLE_4(F, m), TABLE_4(F, (m) + 4), TABLE_4(F, (m) + 8), TABLE_4(F, (m) + 12)
#define TABLE_64(F, m)                                                                             \
    TABLE_16(F, m), TABLE_16(F, (m) + 16), TABLE_16(F, (m) + 32), TABLE_16(F, (m) + 48)
#define TABLE(F) TABLE_64(F, 0U), TABLE_64(F, 64U), TABLE_64(F, 128U), TABLE_64(F, 192U)

INLINE integer chosen_lanes(mask chosen)
{
    static const uint64_t orders[] = {TABLE(CHOSEN)};
    return load_bytes((const uint8_t *)&orders[mask_bits(chosen)]);
}

INLINE int store_chosen(int32_t *to, integer values, mask chosen)
{
    _mm256_storeu_si256(
        (void *)to, _mm256_permutevar8x32_epi32((__m256i)values, (__m256i)chosen_lanes(chosen)));
    return __builtin_popcount(mask_bits(chosen));
}

/* Only the intrinsic stops gcc from going through a scalar register, but clang's reads a float. */
INLINE integer load_splat(const int32_t *from)
{
#ifdef __clang__
    return (integer)_mm256_set1_epi32(*from);
#else
    return (integer)_mm256_broadcast_ss((const void *)from);
#endif
}

INLINE integer ranks_of(unsigned bits)
{
    static const uint64_t ranks[] = {TABLE(RANKS)};
    return (integer)_mm256_cvtepi8_epi32(_mm_loadl_epi64((const void *)&ranks[bits]));
}

INLINE mask mask_of(unsigned bits)
{
    return ranks_of(bits) >> 31;
}

INLINE integer load_ranked(const int32_t *from, unsigned bits)
{
    return (integer)_mm256_permutevar8x32_epi32(_mm256_loadu_si256((const void *)from),
                                                (__m256i)ranks_of(bits));
}

INLINE integer load_chosen(const int32_t *from, unsigned bits)
{
    return load_ranked(from, bits);
}

#include "math/lanes_quads.h"
