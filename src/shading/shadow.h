/* Reading the sun's shadow map, with percentage-closer filtering (Reeves, Salesin and Cook, 1987).
 */
#pragma once

#include "pipeline/fragment.h"

INLINE real is_lit(real nearness, real blocker)
{
    return choose(less(nearness, blocker), splat(0), splat(1));
}

/* Where a place lies among four texels of the shadow map. */
struct shadow_tap {
    integer index; /* of the top left one */
    real across, down;
    real strength; /* of shadows here: 1 on the map, 0 off it, and between where it fades */
};

INLINE struct shadow_tap shadow_tap_at(const struct sun *sun, vec3 place)
{
    float side = (float)sun->view.width;
    real x = clamp(place.x, 0, side - 1);
    real y = clamp(place.y, 0, side - 1);
    integer column = truncated(x);
    integer row = truncated(y);
    real overhang = maximum(absolute(place.x - x), absolute(place.y - y));
    mask inside = at_most(overhang, splat(0.5F)) & at_most(splat(-sun->view.far_depth), place.z);
    real to_edge = minimum(minimum(x, side - 1 - x), minimum(y, side - 1 - y));
    real strength = sun->is_fitted ? minimum(to_edge * (16 / side), splat(1)) : splat(1);
    return (struct shadow_tap){row * sun->view.width + column, x - to_real(column),
                               y - to_real(row), choose(inside, strength, splat(0))};
}

INLINE struct square blockers_at(const struct sun *sun, const struct shadow_tap *tap)
{
    return gather_square(sun->shadow_map, sun->view.width, &tap->index);
}

/* Whether each lets the light reach a place. */
INLINE struct square lit_past(struct square blockers, real nearness)
{
    return (struct square){
        is_lit(nearness, blockers.top_left), is_lit(nearness, blockers.top_right),
        is_lit(nearness, blockers.bottom_left), is_lit(nearness, blockers.bottom_right)};
}

/* 1 in full light and 0 in shadow. It is the four answers that are mixed, since a mix of depths
 * would lie on no surface. */
INLINE real shadow_of(const struct shadow_tap *tap, struct square blockers, real nearness)
{
    struct square lit = lit_past(blockers, nearness);
    return mix(splat(1), mix_square(lit, tap->across, tap->down), tap->strength);
}

INLINE real shadow_at(const struct sun *sun, vec3 place)
{
    struct shadow_tap tap = shadow_tap_at(sun, place);
    return shadow_of(&tap, blockers_at(sun, &tap), place.z);
}

/* Dims each fragment's share of the sun. The map outgrows the cache, so it is read in a loop that
 * does nothing else, in which many reads can wait at once. */
INLINE void cast_shadows(const struct sun *sun, const struct fragment *fragments, int count,
                         real *shares)
{
    struct shadow_tap taps[MOST_FRAGMENTS];
    struct square blockers[MOST_FRAGMENTS];
    int sunny[MOST_FRAGMENTS], total = 0;
    for (int i = 0; i < count; i++) {
        sunny[total] = i;
        total += any(less(splat(0), shares[i]));
    }
    for (int i = 0; i < total; i++)
        taps[i] = shadow_tap_at(sun, fragments[sunny[i]].here.shadow);
    for (int i = 0; i < total; i++)
        blockers[i] = blockers_at(sun, &taps[i]);
    for (int i = 0; i < total; i++)
        shares[sunny[i]] *= shadow_of(&taps[i], blockers[i], fragments[sunny[i]].here.shadow.z);
}
