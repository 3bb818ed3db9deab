/* Short cuts through the fragment stage, for the two commonest kinds of surface. They give the same
 * bytes, but no colour is stored between one step and the next, which saves a fifteenth or so. */
#pragma once

#include "shading/fragment_stage.h"

/* A white, unlit, unfogged surface is its texels as they are. */
INLINE bool is_bare_texture(const struct render_state *state)
{
    enum { TEXTURE_AND_SURFACE = 2 };
    return state->needs == NEEDS_UV && state->sampler.texture &&
           steps_taken(state) == TEXTURE_AND_SURFACE;
}

INLINE void locate_base(const struct pass *pass, const struct render_state *state,
                        const struct fragment *fragments, int count, struct lookup *lookups)
{
    locate_map(&(struct map){.sampler = state->sampler}, pass->view->is_perspective, fragments,
               count, lookups);
}

INLINE void read_outputs(const struct render_state state, cb_blend blend,
                         const struct lookup *lookups, int count, word *to)
{
    for (int i = 0; i < count; i++) {
        const word texel = read_texels(state.sampler.texture, &lookups[i]);
        to[i] = output_of(&state, blend, texel, channel_of(texel, 3));
    }
}

LOOP void copy_texels(const struct pass *pass, const struct render_state *state,
                      const struct fragment *fragments, int count, word *to)
{
    struct lookup lookups[MOST_FRAGMENTS];
    locate_base(pass, state, fragments, count, lookups);
    if (state->blend == CB_BLEND_OPAQUE)
        read_outputs(*state, CB_BLEND_OPAQUE, lookups, count, to);
    else if (state->blend == CB_BLEND_MASK)
        read_outputs(*state, CB_BLEND_MASK, lookups, count, to);
    else
        read_outputs(*state, CB_BLEND_ALPHA, lookups, count, to);
    order_bytes(pass, count, to);
}

INLINE bool is_only_sunlit(const struct pass *pass, const struct render_state *state)
{
    enum { SURFACE_AND_LIGHT = 2 };
    return state->shading == CB_SHADING_LAMBERT && state->blend == CB_BLEND_OPAQUE &&
           pass->uniforms->lamp_count == 0 &&
           steps_taken(state) == SURFACE_AND_LIGHT + (state->sampler.texture != NULL);
}

INLINE void pack_sunlit(const struct sun *sun, const struct render_state state,
                        const struct fragment *fragments, const real *shares, int count, word *to)
{
    for (int i = 0; i < count; i++)
        to[i] = pack_color(
            with_alpha(in_daylight(sun, base_color(&state, &fragments[i]), shares[i]), splat(255)));
}

/* The texels come from memory while the light is worked out. */
LOOP void shade_sunlit(const struct pass *pass, const struct render_state *state,
                       struct fragment *fragments, int count, word *to)
{
    const struct sun sun = pass->uniforms->sun;
    struct render_state own = *state;
    struct lookup lookups[MOST_FRAGMENTS];
    real shares[MOST_FRAGMENTS];
    if (own.sampler.texture)
        locate_base(pass, state, fragments, count, lookups);
    own.shading = CB_SHADING_LAMBERT; /* as a constant */
    catch_sun(&sun, &own, fragments, count, shares);
    for (int i = 0; own.sampler.texture && i < count; i++)
        fragments[i].texel = read_texels(own.sampler.texture, &lookups[i]);
    if (own.sampler.texture && !(own.needs & NEEDS_COLOR)) {
        own.needs = 0; /* as a constant, so that this copy of the loop has no choices left in it */
        pack_sunlit(&sun, own, fragments, shares, count, to);
    } else {
        pack_sunlit(&sun, own, fragments, shares, count, to);
    }
    order_bytes(pass, count, to);
}

INLINE void shade_quickly(const struct pass *pass, const struct render_state *state,
                          struct fragment *fragments, int count, struct fragment_outputs *to)
{
    if (is_bare_texture(state))
        copy_texels(pass, state, fragments, count, to->colors);
    else if (is_only_sunlit(pass, state))
        shade_sunlit(pass, state, fragments, count, to->colors);
    else
        shade_fragments(pass, state, fragments, count, to);
}
