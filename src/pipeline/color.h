/* Colours as stored, which is sRGB-encoded. A tint runs from 0 to 1. Once it has multiplied a
 * texel, a colour runs from 0 to 255. Packed, it is a word of four bytes, with red lowest. */
#pragma once

#include "math/functions.h"
#include "math/vector.h"

#define WHITE_TEXEL 0xffffffffU
#define OPAQUE 0xff000000U

INLINE real channel_of(word color, int channel)
{
    return to_real((integer)(color >> 8 * channel & 0xffU));
}

INLINE word byte_of(real channel)
{
    return (word)rounded(clamp(channel, 0, 255));
}

INLINE word pack_color(rgba color)
{
    return pack_bytes((const real[]){color.r, color.g, color.b, color.a});
}

INLINE rgba tint_texel(rgba tint, word texel)
{
    return (rgba){tint.r * channel_of(texel, 0), tint.g * channel_of(texel, 1),
                  tint.b * channel_of(texel, 2), tint.a * channel_of(texel, 3)};
}

INLINE vec3 rgb_part(rgba color)
{
    return (vec3){color.r, color.g, color.b};
}

INLINE rgba with_alpha(vec3 rgb, real alpha)
{
    return (rgba){rgb.x, rgb.y, rgb.z, alpha};
}

/* From 0 to 1. */
INLINE vec3 unpack_rgb(word color)
{
    return (vec3){unit_byte(color, 0), unit_byte(color, 1), unit_byte(color, 2)};
}

/* Leaves alpha alone. `full` is 1 for a tint and 255 for a colour. */
INLINE rgba mix_toward(rgba from, cb_color to, float full, real share)
{
    return (rgba){mix(from.r, splat(to.r * full), share), mix(from.g, splat(to.g * full), share),
                  mix(from.b, splat(to.b * full), share), from.a};
}

/* Blending and averaging treat red and blue alike, so this is all that BGRA takes. */
INLINE word in_byte_order(word color, bool is_bgra)
{
    return is_bgra ? (color & 0xff00ff00U) | (color >> 16 & 0xffU) | (color & 0xffU) << 16 : color;
}
