/* Terrain: a repeating grid of heights, and the one function that reads it. */
#pragma once

#include <camber/grass.h>

#include "math/vector.h"

struct cb_terrain {
    int columns, rows;
    float height, frequency;
    float steepest; /* at least the largest slope */
    cb_color far_color;
    float heights[]; /* (columns + 1) × (rows + 1): the first row and column are there twice */
};

/* Takes one coordinate of a frame to texels. Far from the world's origin a float cannot hold that
 * number, so it is kept as whole texels, already reduced to one period, plus a fraction. */
struct texel_axis {
    float per_unit;
    float fraction, whole, period;
};

/* A terrain as seen from a frame's origin. */
struct ground {
    const cb_terrain *terrain;
    double x, z; /* the origin, on the terrain */
    struct texel_axis across, along;
    float lift;
};

struct ground ground_at(const cb_terrain *terrain, double x, double z, float lift);

/* Returns the texel at or before a coordinate, and in `share` how far past its centre that is. */
INLINE integer texel_before(const struct texel_axis *axis, real coordinate, real *share)
{
    real texels = coordinate * axis->per_unit + axis->fraction;
    real whole = round_down(texels);
    *share = texels - whole;
    whole += axis->whole;
    whole -= round_down(whole / axis->period) * axis->period;
    return truncated(clamp(whole, 0, axis->period - 1));
}

struct ground_point {
    real height;
    vec3 normal; /* (−dh/dx, 1, −dh/dz) */
};

INLINE struct ground_point ground_point(const struct ground *ground, real x, real z)
{
    real u;
    real v;
    integer column = texel_before(&ground->across, x, &u);
    integer row = texel_before(&ground->along, z, &v);
    const cb_terrain *terrain = ground->terrain;
    const integer index = row * (terrain->columns + 1) + column;
    struct square h = gather_square(terrain->heights, terrain->columns + 1, &index);
    real fall_x = mix(h.top_left - h.top_right, h.bottom_left - h.bottom_right, v);
    real fall_z = mix(h.top_left - h.bottom_left, h.top_right - h.bottom_right, u);
    return (struct ground_point){
        mix_square(h, u, v) + ground->lift,
        {fall_x * ground->across.per_unit, splat(1), fall_z * ground->along.per_unit}};
}

/* The slope of a bilinear surface jumps from texel to texel, and light would show the creases.
 * Differences one texel wide do not jump. */
INLINE vec3 smooth_ground_normal(const struct ground *ground, real x, real z)
{
    float dx = 0.5F / ground->across.per_unit;
    float dz = 0.5F / ground->along.per_unit;
    real fall_x = ground_point(ground, x - dx, z).height - ground_point(ground, x + dx, z).height;
    real fall_z = ground_point(ground, x, z - dz).height - ground_point(ground, x, z + dz).height;
    return normalize(
        (vec3){fall_x * ground->across.per_unit, splat(1), fall_z * ground->along.per_unit});
}
