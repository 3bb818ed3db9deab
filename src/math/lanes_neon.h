/* Four lanes, on any 64-bit ARM. */
#pragma once

#include <arm_neon.h>

#include "math/lanes_narrow.h"

#define KERNELS kernels_neon

INLINE unsigned mask_bits(mask lanes)
{
    return vaddvq_u32((uint32x4_t)(lanes & (integer){1, 2, 4, 8}));
}

INLINE real minimum(real a, real b)
{
    return choose(a < b, a, b);
}

INLINE real maximum(real a, real b)
{
    return choose(a > b, a, b);
}

INLINE real root(real value)
{
    return (real)vsqrtq_f32((float32x4_t)value);
}

INLINE real round_down(real value)
{
    return (real)vrndmq_f32((float32x4_t)value);
}

INLINE integer rounded(real value)
{
    return (integer)vcvtnq_s32_f32((float32x4_t)value);
}

INLINE real determinant(integer a, integer b, integer c, integer d)
{
    int32x4_t left[] = {(int32x4_t)a, (int32x4_t)b};
    int32x4_t right[] = {(int32x4_t)d, (int32x4_t)c};
    int64x2_t low = vmlsl_s32(vmull_s32(vget_low_s32(left[0]), vget_low_s32(right[0])),
                              vget_low_s32(left[1]), vget_low_s32(right[1]));
    int64x2_t high = vmlsl_high_s32(vmull_high_s32(left[0], right[0]), left[1], right[1]);
    return (real)vcvt_high_f32_f64(vcvt_f32_f64(vcvtq_f64_s64(low)), vcvtq_f64_s64(high));
}

INLINE integer pair_dot(word a, word b)
{
    return (integer)vpaddq_s32(vmull_s16(vget_low_s16((int16x8_t)a), vget_low_s16((int16x8_t)b)),
                               vmull_high_s16((int16x8_t)a, (int16x8_t)b));
}

/* NEON's instruction doubles the product. */
INLINE word pair_multiply_high(word a, word b)
{
    return (word)vshrq_n_s16(vqdmulhq_s16((int16x8_t)a, (int16x8_t)b), 1);
}
