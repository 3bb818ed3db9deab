/* The fragment stage, for both renderers. Each step is a short loop over some fragments, which
 * keeps its values in registers and lets the CPU overlap one vector's waits with the next one's
 * work. The engine passes hundreds of samples at a time, and the reference passes one. */
#pragma once

#include "shading/custom.h"
#include "shading/table.h"

/* The order of the steps. A row is ROW(name, whether `state` takes it). Its function is name_step,
 * and tell_name in explain puts it into words. */
#define EACH_FRAGMENT_STEP(ROW)                                                                    \
    ROW(speckle, state->is_speckled)                                                               \
    ROW(texture, state->sampler.texture || state->maps)                                            \
    ROW(material, state->surface)                                                                  \
    ROW(shader, state->surface && state->surface->given->shader)                                   \
    ROW(bump, state->is_bumped)                                                                    \
    ROW(surface, !shading_model(state->shading).is_linear)                                         \
    ROW(light, state->shading != CB_SHADING_UNLIT)                                                 \
    ROW(glass, state->blend == BLEND_GLASS)                                                        \
    ROW(emission, state->glows)                                                                    \
    ROW(outline, state->outline.setback > 0)                                                       \
    ROW(fog, state->is_fogged)

INLINE int steps_taken(const struct render_state *state)
{
    int count = 0;
#define ROW(name, is_taken) count += (is_taken) ? 1 : 0;
    EACH_FRAGMENT_STEP(ROW)
#undef ROW
    return count;
}

/* For a model that has no specular light: the body gives way to what lies behind, and the face
 * reflects a light midway between the ambient and the sun's, by Fresnel's share. */
INLINE void make_glass(const struct sun *sun, const struct render_state *state,
                       struct fragment *fragment)
{
    const struct material *material = &fragment->material;
    real clear = material->transmission * (1.0F - clamp(material->metallic, 0, 1));
    real cosine =
        clamp(dot(facing_normal(fragment, fragment->here.normal), fragment->to_eye), 0, 1);
    real fresnel = mix(splat(state->surface->reflectance), splat(1), grazing_share(cosine));
    vec3 own = mix3(decode3(scale(rgb_part(fragment->color), splat(1.0F / 255))),
                    scale(decode3(sun_and_ambient(sun, splat(0.5F))), fresnel), clear);
    fragment->color = with_alpha(scale(encode3(own), splat(255)), fragment->color.a);
    fragment->through = scale(albedo_of(state, fragment), clear * (1.0F - fresnel));
}

INLINE mask passes_alpha_test(const struct render_state *state, real alpha)
{
    return at_most(splat(state->cutoff * 255), alpha);
}

/* Glass is blended whatever its material says, so its alpha must say how much is there. */
FRAGMENT_STEP(glass_step)
{
    FOR_EACH_FRAGMENT (each) {
        if (!shading_model(state->shading).is_linear)
            make_glass(&pass->uniforms->sun, state, each);
        if (state->given_blend == CB_BLEND_OPAQUE)
            each->color.a = splat(255);
        if (state->given_blend == CB_BLEND_MASK)
            each->color.a = choose(passes_alpha_test(state, each->color.a), splat(255), splat(0));
    }
}

FRAGMENT_STEP(emission_step)
{
    FOR_EACH_FRAGMENT (each) {
        vec3 glowing =
            brightened3(scale(rgb_part(each->color), splat(1.0F / 255)), each->material.emissive);
        each->color = with_alpha(scale(clamp3(glowing, 0, 1), splat(255)), each->color.a);
    }
}

FRAGMENT_STEP(outline_step)
{
    cb_color color = state->outline.color;
    FOR_EACH_FRAGMENT (each)
        each->color =
            (rgba){splat(255 * color.r), splat(255 * color.g), splat(255 * color.b), each->color.a};
}

/* What only adds to the light behind it, or tints that, fades away. */
FRAGMENT_STEP(fog_step)
{
    const struct fog fog = pass->uniforms->fog;
    const bool fades = state->blend >= CB_BLEND_ADD;
    FOR_EACH_FRAGMENT (each) {
        real share = clamp((each->depth - fog.start) * fog.per_depth, 0, 1);
        if (fades)
            each->color.a *= 1.0F - share;
        else
            each->color = mix_toward(each->color, fog.color, 255, share);
    }
}

/* Only a blended colour keeps its alpha. A mask's alpha test leaves all of it or none. */
INLINE word output_of(const struct render_state *state, cb_blend blend, word color, real alpha)
{
    if (blend == CB_BLEND_MASK)
        return (word)choose_int(passes_alpha_test(state, alpha), (integer)(color | OPAQUE),
                                splat_int(0));
    return blend == CB_BLEND_OPAQUE ? color | OPAQUE : color;
}

INLINE mask is_kept(word output)
{
    return less_int(splat_int(0), (integer)(output >> 24));
}

/* Packed colours, side by side. One with no alpha is to be discarded. */
struct fragment_outputs {
    word colors[MOST_FRAGMENTS];
    word through[MOST_FRAGMENTS]; /* of glass only */
};

INLINE void pack_as(const struct render_state state, cb_blend blend,
                    const struct fragment *fragments, int count, word *to)
{
    for (int i = 0; i < count; i++) {
        const real alpha = blend == CB_BLEND_OPAQUE ? splat(255) : fragments[i].color.a;
        to[i] = output_of(&state, blend,
                          pack_color(with_alpha(rgb_part(fragments[i].color), alpha)), alpha);
    }
}

INLINE void order_bytes(const struct pass *pass, int count, word *colors)
{
    for (int i = 0; pass->is_bgra && i < count; i++)
        colors[i] = in_byte_order(colors[i], true);
}

/* Each way of blending gets a loop of its own. */
INLINE void pack_outputs(const struct pass *pass, const struct render_state *state,
                         const struct fragment *fragments, int count, word *to)
{
    if (state->blend == CB_BLEND_OPAQUE)
        pack_as(*state, CB_BLEND_OPAQUE, fragments, count, to);
    else if (state->blend == CB_BLEND_MASK)
        pack_as(*state, CB_BLEND_MASK, fragments, count, to);
    else
        pack_as(*state, CB_BLEND_ALPHA, fragments, count, to);
    order_bytes(pass, count, to);
}

LOOP void shade_fragments(const struct pass *pass, const struct render_state *state,
                          struct fragment *fragments, int count, struct fragment_outputs *to)
{
#define ROW(name, is_taken)                                                                        \
    if (is_taken)                                                                                  \
        name##_step(pass, state, fragments, count);
    EACH_FRAGMENT_STEP(ROW)
#undef ROW
    pack_outputs(pass, state, fragments, count, to->colors);
    for (int i = 0; state->blend == BLEND_GLASS && i < count; i++) {
        vec3 through = scale(encode3(fragments[i].through), splat(255));
        to->through[i] = in_byte_order(pack_color(with_alpha(through, splat(255))), pass->is_bgra);
    }
}
