/* A fragment is a triangle at one sample. */
#pragma once

#include "pipeline/interpolate.h"
#include "pipeline/state.h"

/* What a surface is like at one point, in linear light. The last paragraph is for `pbr` alone. */
struct material {
    vec3 emissive, bump;
    real metallic, roughness, transmission;

    real occlusion, specular, sheen_roughness, clearcoat, clearcoat_roughness;
    vec3 specular_color, sheen_color, clearcoat_normal;
};

/* Interpolation gives `here`, `depth`, `facing` and the slopes. The steps of fragment_stage.h fill
 * in the rest, as far as a state needs it. A queue of these must fit in the cache, so what is used
 * together lies together. */
struct fragment {
    LINE_ALIGNED struct vertex here;
    real depth;
    word texel;
    rgba color;
    struct vertex dx, dy; /* of some varyings, less the factor that slopes_of leaves out */
    real facing;
    vec3 to_eye, shown_normal; /* the second is what a surface shader is given */
    struct material material;
    word map_texels[CB_MAX_MAPS];
    vec3 through; /* what glass lets pass of the light behind it */
};

enum {
    MOST_FRAGMENTS = LANES > 1 ? 512 / LANES + 1 : 1, /* vectors that are shaded in one call */
    MAY_BE_SLOPED = NEEDS_UV | NEEDS_SECOND_UV | NEEDS_LIT
};

/* All that is interpolated across one triangle. */
struct interpolants {
    struct interpolator interpolator;
    real facing; /* its sign bit is set on a back face, and only that counts */
    struct varying varyings[SLOTS];
};

/* One number of a varying, which `need` names. */
INLINE void interpolate_slot(const struct view *view, const struct interpolator *interpolator,
                             struct varying varying, unsigned need, int slot, unsigned sloped,
                             struct weights weights, struct fragment *to)
{
    if (need & sloped & MAY_BE_SLOPED) {
        struct slopes slopes = slopes_of(view, interpolator, varying, weights);
        to->dx.at[slot] = slopes.dx;
        to->dy.at[slot] = slopes.dy;
    }
    real value = interpolate(varying, weights);
    to->here.at[slot] =
        need == NEEDS_COLOR && view->is_multisampled ? held_to_corners(varying, value) : value;
}

INLINE void interpolate_fragment(const struct view *view, const struct interpolants *from,
                                 unsigned needs, unsigned sloped, struct weights weights,
                                 struct fragment *to)
{
    to->depth = weights.depth;
    to->facing = from->facing;
    FOR_EACH_SLOT (slot, needs)
        interpolate_slot(view, &from->interpolator, from->varyings[slot], 1U << varying, slot,
                         sloped, weights, to);
}

/* Of length 1, and turned round on a back face. */
INLINE vec3 facing_normal(const struct fragment *fragment, vec3 normal)
{
    return scale(normal, times_sign(inverse_length(normal), fragment->facing));
}

/* A step of the fragment stage. */
#define FRAGMENT_STEP(name)                                                                        \
    LOOP void name(__attribute__((unused)) const struct pass *pass,                                \
                   __attribute__((unused)) const struct render_state *state,                       \
                   struct fragment *fragments, int count)

#define FOR_EACH_FRAGMENT(name)                                                                    \
    for (struct fragment * (name) = fragments; (name) < fragments + count; (name)++)
