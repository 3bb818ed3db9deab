/* Lambert and toon shading: ambient light, and the sun and lamps by their cosines. The result is a
 * light that multiplies the stored colour. */
#pragma once

#include "shading/lamps.h"
#include "shading/shadow.h"
#include "shading/surface.h"

/* Toon shading rounds a cosine to one of a few steps. */
INLINE real banded(const struct render_state *state, real cosine)
{
    if (state->shading != CB_SHADING_TOON)
        return cosine;
    float steps = (float)(state->surface->bands - 1);
    return round_down(cosine * steps + 0.5F) / steps;
}

/* Lambert's law: a surface catches light in proportion to the cosine of its angle to it. A back
 * face's normal is turned round. */
INLINE real sun_cosine(const struct sun *sun, const struct fragment *fragment)
{
    vec3 normal = fragment->here.normal;
    real size = root(maximum(dot(normal, normal), splat(FLT_MIN)));
    return maximum(times_sign(dot(normal, splat3(sun->toward)) / size, fragment->facing), splat(0));
}

INLINE vec3 sun_and_ambient(const struct sun *sun, real share)
{
    rgba ambient = {splat(sun->ambient.r), splat(sun->ambient.g), splat(sun->ambient.b), splat(1)};
    return rgb_part(mix_toward(ambient, sun->color, 1, share));
}

/* Σ E max(0, n · l), over the listed lamps. */
INLINE vec3 lamp_irradiance(const struct pass *pass, const struct render_state *state,
                            const struct fragment *fragment, const uint16_t *listed, int lamps)
{
    vec3 normal = facing_normal(fragment, fragment->here.normal), sum = all3(splat(0));
    for (int i = 0; i < lamps; i++) {
        const struct lamp *lamp = &pass->uniforms->lamps[listed[i]];
        struct arrival arrival;
        if (lamp_reaches(lamp, fragment->here.lit, &arrival)) {
            real cosine = banded(state, maximum(dot(normal, arrival.toward), splat(0)));
            sum =
                add(sum, scale(splat3(lamp->intensity), maximum(cosine * arrival.share, splat(0))));
        }
    }
    return sum;
}

/* Light adds up only when it is linear. Where none is added, the stored value stays as it is. */
INLINE real brightened(real stored, real added)
{
    return choose(less(splat(0), added), encode_bright(decode_srgb(stored) + added), stored);
}

INLINE vec3 brightened3(vec3 stored, vec3 added)
{
    if (!any(less(splat(0), added.x) | less(splat(0), added.y) | less(splat(0), added.z)))
        return stored;
    return (vec3){brightened(stored.x, added.x), brightened(stored.y, added.y),
                  brightened(stored.z, added.z)};
}

/* Lamps take a colour no further than white, or it would shine through fog and blending. */
INLINE vec3 saturated(vec3 without, vec3 with)
{
    real white = splat(255);
    return (vec3){minimum(with.x, maximum(without.x, white)),
                  minimum(with.y, maximum(without.y, white)),
                  minimum(with.z, maximum(without.z, white))};
}

LOOP void light_with_lamps(const struct pass *pass, const struct render_state *state,
                           struct fragment *fragments, int count, const real *sun_shares)
{
    const struct render_state own = *state;
    uint16_t listed[CB_MAX_LAMPS];
    int lamps = list_lamps(pass->uniforms, fragments, count, listed);
    vec3 irradiances[MOST_FRAGMENTS];
    for (int i = 0; i < count; i++)
        irradiances[i] = lamp_irradiance(pass, &own, &fragments[i], listed, lamps);
    for (int i = 0; i < count; i++) {
        vec3 base = rgb_part(fragments[i].color),
             daylight = sun_and_ambient(&pass->uniforms->sun, sun_shares[i]);
        vec3 light = brightened3(daylight, scale(irradiances[i], splat((float)(1 / PI))));
        fragments[i].color = with_alpha(saturated(multiply(base, daylight), multiply(base, light)),
                                        fragments[i].color.a);
    }
}

/* How much of the sun each fragment catches. */
INLINE void catch_sun(const struct sun *sun, const struct render_state *state,
                      struct fragment *fragments, int count, real *shares)
{
    for (int i = 0; i < count; i++)
        shares[i] = banded(state, sun_cosine(sun, &fragments[i]));
    if (state->needs & NEEDS_SHADOW)
        cast_shadows(sun, fragments, count, shares);
}

INLINE vec3 in_daylight(const struct sun *sun, rgba color, real share)
{
    return multiply(rgb_part(color), sun_and_ambient(sun, share));
}

FRAGMENT_STEP(lambert_shade)
{
    const struct sun sun = pass->uniforms->sun;
    real shares[MOST_FRAGMENTS];
    catch_sun(&sun, state, fragments, count, shares);
    if (pass->uniforms->lamp_count > 0) {
        light_with_lamps(pass, state, fragments, count, shares);
        return;
    }
    for (int i = 0; i < count; i++) {
        rgba *color = &fragments[i].color;
        *color = with_alpha(in_daylight(&sun, *color, shares[i]), color->a);
    }
}
