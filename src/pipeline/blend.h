/* Merging a fragment's colour with what lies behind it. */
#pragma once

#include "math/srgb.h"
#include "pipeline/color.h"
#include "pipeline/state.h"

/* (from × (255 − share) + to × share) / 255, rounded, for a byte in each half. Dividing by 255 is
 * multiplying by 1/256 + 1/256² + ..., of which two terms are enough. */
INLINE word mix_bytes(word from, word to, word share)
{
    word shares = share | share << 16;
    word sum = pair_multiply(from, shares ^ 0x00ff00ffU) + pair_multiply(to, shares) + 0x00800080U;
    return pair_shift_down(sum + pair_shift_down(sum, 8), 8);
}

/* Source over destination, both with straight alpha. The source makes up a / (the new alpha) of the
 * result, which over an opaque destination is just a. */
INLINE word blend_over(word source, word behind, bool is_translucent)
{
    word share = source >> 24;
    word alpha = splat_word(0xff);
    if (is_translucent) {
        alpha = mix_bytes(behind >> 24, alpha, share);
        share = byte_of(255.0F * to_real((integer)share) / to_real((integer)alpha));
    }
    word red_blue = mix_bytes(behind & 0x00ff00ffU, source & 0x00ff00ffU, share);
    word green = mix_bytes(behind >> 8 & 0xffU, source >> 8 & 0xffU, share);
    return red_blue | green << 8 | alpha << 24;
}

/* `added` light, over what `passes` of the light behind. Where that was clear, the result is made
 * as opaque as it must be to hold its colour. One alpha cannot tint, so what passes beyond the
 * least becomes colour, which is right if the picture is laid on white. */
INLINE rgba add_over(vec3 added, vec3 passes, vec3 behind, real alpha_behind)
{
    vec3 sum = add(added, multiply(scale(behind, alpha_behind), passes));
    sum = add(sum, scale(subtract(passes, all3(smallest(passes))), 1.0F - alpha_behind));
    real alpha = maximum(1.0F - (1.0F - alpha_behind) * smallest(passes), largest(sum));
    alpha = clamp(alpha, FLT_MIN, 1);
    return with_alpha(scale(sum, 1.0F / alpha), alpha);
}

/* Glass works in linear light, since stored colours would make a faint reflection look milky. */
INLINE word add_light(cb_blend blend, word source, word through, word behind)
{
    real cover = unit_byte(source, 3), alpha_behind = unit_byte(behind, 3);
    rgba sum;
    if (blend == CB_BLEND_ADD) {
        sum = add_over(scale(unpack_rgb(source), cover), all3(splat(1)), unpack_rgb(behind),
                       alpha_behind);
    } else {
        vec3 passes = mix3(all3(splat(1)), decode3(unpack_rgb(through)), cover);
        sum = add_over(scale(decode3(unpack_rgb(source)), cover), passes,
                       decode3(unpack_rgb(behind)), alpha_behind);
        sum = with_alpha(encode3(rgb_part(sum)), sum.a);
    }
    return pack_color(with_alpha(scale(rgb_part(sum), splat(255)), sum.a * 255.0F));
}

/* `source` and `through` are the outputs of the fragment stage, and were not discarded. */
INLINE word merge_color(cb_blend blend, word source, word through, word behind, bool is_translucent)
{
    if (!is_blended(blend))
        return source;
    return blend == CB_BLEND_ALPHA ? blend_over(source, behind, is_translucent)
                                   : add_light(blend, source, through, behind);
}
