/* Perspective-correct interpolation.
 *
 * An attribute is linear across the triangle in space, not on the screen. With q = 1 / depth, the
 * corner whose weight on the screen is b has weight b q / Σ b q in space, and that sum is the
 * sample's own nearness. */
#pragma once

#include "pipeline/cover.h"

struct interpolator {
    struct plane one, two; /* b q, for corners 1 and 2 */
    struct depth_plane depth;
};

/* With multisampling, the centre at which a triangle is shaded may lie outside it. Its nearness is
 * then let run on past the corners' own, though never as far as the horizon, where it is 0. */
INLINE struct interpolator interpolator_of(const struct view *view, const struct triangle *triangle)
{
    struct barycentric b = barycentric_of(triangle, signed_area(triangle));
    real q1 = view->is_perspective ? triangle->corners[1].nearness : splat(1);
    real q2 = view->is_perspective ? triangle->corners[2].nearness : splat(1);
    struct depth_plane depth = depth_plane_of(triangle, b);
    if (view->is_multisampled && view->is_perspective) {
        depth.least *= 0.5F;
        depth.most *= 2.0F;
    }
    return (struct interpolator){
        {splat(0), b.one.dx * q1, b.one.dy * q1}, {splat(0), b.two.dx * q2, b.two.dy * q2}, depth};
}

struct weights {
    real one, two;
    real depth;
};

/* `x` and `y` are subpixels from the first corner. */
INLINE struct weights weights_at(const struct view *view, const struct interpolator *from, real x,
                                 real y)
{
    real depth = depth_of(view, nearness_at(&from->depth, x, y));
    real one = from->one.dx * x + from->one.dy * y;
    real two = from->two.dx * x + from->two.dy * y;
    return view->is_perspective ? (struct weights){one * depth, two * depth, depth}
                                : (struct weights){one, two, depth};
}

/* An attribute at corner 0, and how much greater it is at the other two. A constant stays exact. */
struct varying {
    real at, to_one, to_two;
};

INLINE struct varying varying_of(real zero, real one, real two)
{
    return (struct varying){zero, one - zero, two - zero};
}

INLINE real interpolate(struct varying varying, struct weights weights)
{
    return varying.at + (varying.to_one * weights.one + varying.to_two * weights.two);
}

/* For a centre outside the triangle. On a sliver, a colour would run far past any that it has, and
 * sparkle. */
INLINE real held_to_corners(struct varying varying, real value)
{
    real least = varying.at + minimum(minimum(varying.to_one, varying.to_two), splat(0));
    real most = varying.at + maximum(maximum(varying.to_one, varying.to_two), splat(0));
    return minimum(maximum(value, least), most);
}

struct slopes {
    real dx, dy;
};

INLINE struct slopes flat_slopes_of(const struct interpolator *from, struct varying varying)
{
    return (struct slopes){varying.to_one * from->one.dx + varying.to_two * from->two.dx,
                           varying.to_one * from->one.dy + varying.to_two * from->two.dy};
}

/* The attribute is N / Q with both linear on the screen, so its slope is (N' − (N/Q) Q') / Q. This
 * is the part in brackets. */
INLINE struct slopes slopes_of(const struct view *view, const struct interpolator *from,
                               struct varying varying, struct weights weights)
{
    struct slopes flat = flat_slopes_of(from, varying);
    if (!view->is_perspective)
        return flat;
    real change = varying.to_one * weights.one + varying.to_two * weights.two;
    return (struct slopes){flat.dx - change * from->depth.nearness.dx,
                           flat.dy - change * from->depth.nearness.dy};
}
