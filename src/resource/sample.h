/* Reading a texture, in fixed point. A colour is a word of four bytes, red lowest. */
#pragma once

#include "math/vector.h"
#include "resource/texture.h"

struct sampler {
    const cb_texture *texture;
    cb_filter filter;
    cb_wrap wrap_u, wrap_v;
    int last_level; /* the coarsest mip level that may be read */
};

INLINE struct sampler sampler_of(const cb_texture *texture, cb_filter filter, cb_wrap wrap_u,
                                 cb_wrap wrap_v)
{
    bool has_mips = filter == CB_FILTER_TRILINEAR || filter == CB_FILTER_NEAREST_MIPMAP;
    return (struct sampler){texture,
                            filter == CB_FILTER_NEAREST_MIPMAP ? CB_FILTER_NEAREST : filter, wrap_u,
                            wrap_v, texture && has_mips ? texture->level_count - 1 : 0};
}

INLINE bool is_same_sampler(const struct sampler *a, const struct sampler *b)
{
    return a->texture == b->texture &&
           (!a->texture || (a->filter == b->filter && a->last_level == b->last_level &&
                            a->wrap_u == b->wrap_u && a->wrap_v == b->wrap_v));
}

/* Two channels in each word, as 16-bit numbers: 128 × (value − 128). */
struct filtered {
    word red_blue, green_alpha;
};

struct levels {
    real width, height;
    integer stride, start;
};

/* The mip level is log₂ of the pixel's footprint in texels, here in 128ths of a level. A float's
 * bits are its exponent followed by its fraction, and so a piecewise linear log₂; halving that
 * takes the square root. */
INLINE integer mip_level(const struct sampler *sampler, real footprint_squared)
{
    real footprint = clamp(footprint_squared, 1, (float)(1 << 2 * sampler->last_level));
    return (integer)(bits_of(footprint) - (127U << 23)) >> 17;
}

/* Brings a coordinate into 0 to 1. Mirroring is a triangle wave of period 2. */
INLINE real wrap_coordinate(cb_wrap wrap, real u)
{
    if (wrap == CB_WRAP_REPEAT)
        return maximum(fraction(u), splat(0));
    return clamp(wrap == CB_WRAP_CLAMP ? u : 1.0F - absolute(2.0F * fraction(0.5F * u) - 1.0F), 0,
                 1);
}

/* In 128ths of a texel from the centre of the border texel. Only `repeat` may touch the border. */
INLINE integer texel_position(cb_filter filter, cb_wrap wrap, real u, real size)
{
    if (filter == CB_FILTER_NEAREST)
        return (truncated(minimum(u * size, size - 1.0F)) & -TEXEL_STEPS) + TEXEL_STEPS;
    integer position = rounded(u * size) + TEXEL_STEPS / 2;
    if (wrap == CB_WRAP_REPEAT)
        return position;
    return minimum_int(maximum_int(position, splat_int(TEXEL_STEPS)), truncated(size));
}

/* The low seven bits of `position`, as a fraction of 2^15 in both halves. */
INLINE word share_of(integer position)
{
    return pair_of_byte((word)position & (TEXEL_STEPS - 1));
}

INLINE word mix_pair(word from, word to, word share)
{
    word half_step = pair_multiply_high(pair_subtract(to, from), share);
    return pair_add(from, pair_add(half_step, half_step));
}

INLINE struct filtered mix_filtered(struct filtered from, struct filtered to, integer position)
{
    word share = share_of(position);
    return (struct filtered){mix_pair(from.red_blue, to.red_blue, share),
                             mix_pair(from.green_alpha, to.green_alpha, share)};
}

/* The place of a bilinear sample: its four texels, and how far it lies across and down them. */
struct tap {
    integer index, x, y;
};

/* `u` and `v` are wrapped already. */
INLINE struct tap tap_at(const struct sampler *sampler, struct levels level, real u, real v)
{
    integer x = texel_position(sampler->filter, sampler->wrap_u, u, level.width);
    integer y = texel_position(sampler->filter, sampler->wrap_v, v, level.height);
    return (struct tap){level.start + (y >> 7) * level.stride + 2 * (x >> 7), x, y};
}

/* The bytes 128 − down and down, twice. */
INLINE word column_weights(integer y)
{
    word down = share_of(y);
    return (down | 0x00800080U) - (down >> 8);
}

/* Mixes each column's two texels, then the two columns. */
INLINE struct filtered read_tap(const cb_texture *texture, const struct tap *tap)
{
    struct quad texels = gather_spilled(texture->words, (const uint32_t *)&tap->index);
    word weights = column_weights(tap->y);
    struct filtered left = {pair_weigh(weights, texels.at[0]), pair_weigh(weights, texels.at[1])};
    struct filtered right = {pair_weigh(weights, texels.at[2]), pair_weigh(weights, texels.at[3])};
    return mix_filtered(left, right, tap->x);
}

INLINE word round_filtered(struct filtered color)
{
    word offset = splat_word(0x40404040U); /* 128 × 128 to restore the sign, and 64 to round */
    return pair_shift_down(pair_add(color.red_blue, offset), 7) |
           (pair_add(color.green_alpha, offset) << 1 & 0xff00ff00U);
}

INLINE struct levels splat_level(const struct level *level)
{
    return (struct levels){splat(level->width), splat(level->height), splat_int(level->stride),
                           splat_int(level->start)};
}

/* Neighbouring pixels mostly read the same level, and then one look-up serves all lanes. */
INLINE struct levels levels_at(const struct level *levels, integer number)
{
    if (all(equal_int(number, splat_int(first_lane(number)))))
        return splat_level(&levels[first_lane(number)]);
    struct quad each = gather_quad(levels, 4 * number);
    return (struct levels){from_bits(each.at[0]), from_bits(each.at[1]), (integer)each.at[2],
                           (integer)each.at[3]};
}

/* Sampling has two halves, so that many look-ups can be made ready before any waits for memory. */
struct lookup {
    LINE_ALIGNED struct tap fine;
    bool is_between_levels; /* if not, the rest is left untouched, and out of the cache */
    struct tap coarse;
    integer level; /* in 128ths */
};

/* `coarse` is read only between levels. */
INLINE void locate_in(const struct sampler *sampler, vec2 uv, struct levels fine,
                      const struct levels *coarse, bool is_between_levels, struct lookup *to)
{
    real u = wrap_coordinate(sampler->wrap_u, uv.x);
    real v = wrap_coordinate(sampler->wrap_v, uv.y);
    to->fine = tap_at(sampler, fine, u, v);
    to->is_between_levels = is_between_levels;
    if (is_between_levels)
        to->coarse = tap_at(sampler, *coarse, u, v);
}

INLINE bool lies_between(integer level)
{
    return any(less_int(splat_int(0), level & 127));
}

INLINE void locate_texels(const struct sampler *sampler, vec2 uv, integer level, struct lookup *to)
{
    const struct level *levels = sampler->texture->levels;
    const struct levels fine = levels_at(levels, level >> 7);
    to->level = level;
    if (lies_between(level)) {
        const struct levels coarse = levels_at(levels, (level >> 7) + 1);
        locate_in(sampler, uv, fine, &coarse, true, to);
    } else {
        locate_in(sampler, uv, fine, NULL, false, to);
    }
}

INLINE word read_texels(const cb_texture *texture, const struct lookup *lookup)
{
    struct filtered color = read_tap(texture, &lookup->fine);
    if (lookup->is_between_levels)
        color = mix_filtered(color, read_tap(texture, &lookup->coarse), lookup->level);
    return round_filtered(color);
}

/* The ends of each run of lanes stand for those between. */
INLINE void prefetch_tap(const cb_texture *texture, const struct tap *tap, int run)
{
    const uint32_t *places = (const uint32_t *)&tap->index;
    UNROLLED for (int lane = 0; lane < LANES; lane++) if (lane % run == 0 || lane % run == run - 1)
        __builtin_prefetch(texture->words + places[lane]);
}

/* A minified texture is read in jumps that the CPU cannot foresee, so it is told of the ends of
 * each row of four pixels. With just one level it is mostly magnified, and one lane will do. */
INLINE void prefetch_some(const cb_texture *texture, const struct lookup *lookup,
                          bool is_between_levels)
{
    if (is_between_levels) {
        prefetch_tap(texture, &lookup->fine, 4);
        prefetch_tap(texture, &lookup->coarse, LANES);
    } else {
        __builtin_prefetch(texture->words + *(const uint32_t *)&lookup->fine.index);
    }
}

/* For every lane. */
INLINE void prefetch_texels(const cb_texture *texture, const struct lookup *lookup)
{
    prefetch_tap(texture, &lookup->fine, 1);
    if (lookup->is_between_levels)
        prefetch_tap(texture, &lookup->coarse, LANES);
}

INLINE word sample_texture(const struct sampler *sampler, vec2 uv, integer level)
{
    struct lookup lookup;
    locate_texels(sampler, uv, level, &lookup);
    return read_texels(sampler->texture, &lookup);
}
