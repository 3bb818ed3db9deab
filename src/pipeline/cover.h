/* Which samples a triangle covers, and how near it is at each. Coverage is in whole subpixels and
 * so has no rounding: triangles that share an edge leave no gap, and never overlap. */
#pragma once

#include "pipeline/multisample.h"
#include "pipeline/uniforms.h"

struct triangle {
    struct snapped corners[3];
};

/* Twice the area, in square subpixels. It is positive for a front face: one that is
 * counter-clockwise as you look at the picture, whose y runs down. Everything below takes a
 * triangle of positive area, so a back face has two corners exchanged first. */
INLINE real signed_area(const struct triangle *triangle)
{
    const struct snapped *p = triangle->corners;
    return determinant(p[2].x - p[0].x, p[2].y - p[0].y, p[1].x - p[0].x, p[1].y - p[0].y);
}

INLINE integer sample_center(integer sample)
{
    return sample * SUBPIXELS + SUBPIXELS / 2;
}

/* Samples from left, top up to but not including right, bottom. */
struct area {
    integer left, top, right, bottom;
};

INLINE integer least_of(integer a, integer b, integer c)
{
    return minimum_int(minimum_int(a, b), c);
}

INLINE integer most_of(integer a, integer b, integer c)
{
    return maximum_int(maximum_int(a, b), c);
}

/* The first sample whose centre is at or after a coordinate, once that is `moved`. */
INLINE integer sample_from(integer coordinate, int moved)
{
    return (coordinate + (SUBPIXELS / 2 - 1 + moved)) >> 8;
}

/* The samples of `within` whose centres lie in the triangle's box, or within `reach` subpixels of
 * it. By the fill rule, those on its right and bottom sides are never covered. */
INLINE struct area samples_about(const struct triangle *triangle, int reach, struct area within)
{
    const struct snapped *p = triangle->corners;
    return (struct area){
        maximum_int(sample_from(least_of(p[0].x, p[1].x, p[2].x), -reach), within.left),
        maximum_int(sample_from(least_of(p[0].y, p[1].y, p[2].y), -reach), within.top),
        minimum_int(sample_from(most_of(p[0].x, p[1].x, p[2].x), reach), within.right),
        minimum_int(sample_from(most_of(p[0].y, p[1].y, p[2].y), reach), within.bottom)};
}

struct edge {
    integer x, y; /* where it starts */
    integer dx, dy;
    integer bias;
};

/* A sample on a shared edge must belong to exactly one triangle. Top and left edges keep it; the
 * others give it up, by asking for one unit more. Going counter-clockwise, a left edge runs down
 * and a top edge runs left. The shift makes dx into −1 if it is negative, or else 0. */
INLINE integer edge_bias(integer dx, integer dy)
{
    mask keeps = less_int(dx >> 31, dy);
    return choose_int(keeps, splat_int(0), splat_int(-1));
}

INLINE struct edge edge_between(struct snapped from, struct snapped to)
{
    integer dx = to.x - from.x;
    integer dy = to.y - from.y;
    return (struct edge){from.x, from.y, dx, dy, edge_bias(dx, dy)};
}

/* The edge function: twice the area of the triangle that the edge makes with a point, which is not
 * negative where the edge lets the point in. It needs 64 bits, and so takes one lane. */
INLINE int64_t edge_function(int32_t from_x, int32_t from_y, int32_t dx, int32_t dy)
{
    return (int64_t)from_x * dy - (int64_t)from_y * dx;
}

/* The plane equation of a value that is linear across the screen: `at` the first corner, and its
 * change per subpixel. It is always evaluated from there, since stepping would round differently in
 * each tile. */
struct plane {
    real at, dx, dy;
};

INLINE real plane_at(struct plane plane, real x, real y)
{
    return (plane.at + plane.dx * x) + plane.dy * y;
}

/* The weights of corners 1 and 2: each is the opposite edge's function over the area. */
struct barycentric {
    struct plane one, two;
};

INLINE struct barycentric barycentric_of(const struct triangle *triangle, real area)
{
    const struct snapped *p = triangle->corners;
    real per_area = 1.0F / area;
    return (struct barycentric){
        {splat(0), to_real(p[0].y - p[2].y) * per_area, to_real(p[2].x - p[0].x) * per_area},
        {splat(0), to_real(p[1].y - p[0].y) * per_area, to_real(p[0].x - p[1].x) * per_area}};
}

/* On a sliver the plane is steep and rounds badly, so it is held within the corners' range. That
 * also makes `most` a safe bound for skipping hidden triangles. */
struct depth_plane {
    struct plane nearness;
    real least, most;
};

INLINE struct depth_plane depth_plane_of(const struct triangle *triangle,
                                         struct barycentric weights)
{
    real z0 = triangle->corners[0].nearness;
    real z1 = triangle->corners[1].nearness;
    real z2 = triangle->corners[2].nearness;
    return (struct depth_plane){{z0, (z1 - z0) * weights.one.dx + (z2 - z0) * weights.two.dx,
                                 (z1 - z0) * weights.one.dy + (z2 - z0) * weights.two.dy},
                                minimum(minimum(z0, z1), z2),
                                maximum(maximum(z0, z1), z2)};
}

/* `x` and `y` are subpixels from the first corner. */
INLINE real nearness_at(const struct depth_plane *depth, real x, real y)
{
    return minimum(maximum(plane_at(depth->nearness, x, y), depth->least), depth->most);
}

/* A surface would shadow itself wherever a texel's centre is nearer the light than the point being
 * lit. So a caster is pushed away by more than its depth changes over a texel. */
INLINE struct depth_plane push_from_light(const struct sun *sun, struct depth_plane depth)
{
    real slope = maximum(absolute(depth.nearness.dx), absolute(depth.nearness.dy));
    real push = slope * (1.5F * SUBPIXELS) + 1 / (16 * sun->view.focal);
    depth.nearness.at -= push;
    depth.least -= push;
    depth.most -= push;
    return depth;
}
