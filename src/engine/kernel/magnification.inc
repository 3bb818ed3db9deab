/* Finding that a texture is magnified on all of the queue's triangles, anywhere in the tile. Then
 * only its finest level is read, and no sample needs slopes or a footprint.
 *
 * The bound is weights_at and slopes_of, with an interval in place of each number. The steps are
 * the same, and rounding never reverses the order of two results, so it holds to the last bit. */
#pragma once

#include "engine/kernel/triangle_table.inc"
#include "math/interval.h"

INLINE struct interval weight_within(struct plane plane, struct interval x, struct interval y,
                                     struct interval depth)
{
    const struct interval flat = weighted_sum(plane.dx, x, plane.dy, y);
    return (struct interval){minimum(flat.least * depth.least, flat.least * depth.most),
                             maximum(flat.most * depth.least, flat.most * depth.most)};
}

INLINE struct interval depth_within(const struct depth_plane *plane, struct interval x,
                                    struct interval y)
{
    const mask falls_right = less(plane->nearness.dx, splat(0));
    const mask falls_down = less(plane->nearness.dy, splat(0));
    return (struct interval){1.0F / nearness_at(plane, choose(falls_right, x.least, x.most),
                                                choose(falls_down, y.least, y.most)),
                             1.0F / nearness_at(plane, choose(falls_right, x.most, x.least),
                                                choose(falls_down, y.most, y.least))};
}

INLINE real steepest(real slope, struct interval change, real nearness_slope)
{
    return maximum(absolute(slope - change.least * nearness_slope),
                   absolute(slope - change.most * nearness_slope));
}

INLINE struct interval across_tile(integer first)
{
    return (struct interval){to_real(first), to_real(first + (TILE - 1) * SUBPIXELS)};
}

/* Fills in the depth and the slopes of `uv`, for a vector of triangles. */
INLINE void bound_fragment(const struct triangle_table *table, struct owners owners,
                           const struct varying_columns *uv, struct fragment *worst)
{
    const struct interpolator from = owned_interpolator(owners, table);
    const struct interval x = across_tile(owned_int(owners, table->x));
    const struct interval y = across_tile(owned_int(owners, table->y));
    const struct interval depth = depth_within(&from.depth, x, y);
    const struct interval one = weight_within(from.one, x, y, depth);
    const struct interval two = weight_within(from.two, x, y, depth);
    worst->depth = depth.most;
    UNROLLED for (size_t i = 0; i < 2; i++)
    {
        const struct varying varying = owned_varying(owners, uv + i);
        const struct slopes flat = flat_slopes_of(&from, varying);
        const struct interval change = weighted_sum(varying.to_one, one, varying.to_two, two);
        worst->dx.at[AT_UV + i] = steepest(flat.dx, change, from.depth.nearness.dx);
        worst->dy.at[AT_UV + i] = steepest(flat.dy, change, from.depth.nearness.dy);
    }
}

/* Of the first `count` in the table. False unless the base colour's texture alone needs slopes. */
LOOP bool is_magnified(const struct tile *tile, size_t count)
{
    const struct render_state *state = tile->queue.state;
    if (state->sampler.last_level == 0 || state->surface || !tile->wave->pass->view->is_perspective)
        return false;
    const struct triangle_table *table = &tile->queue.table;
    const struct varying_columns *uv = table->varyings;
    FOR_EACH_SLOT (slot, state->needs & (NEEDS_UV - 1))
        uv++;
    for (size_t at = 0; at < count; at += LANES) {
        struct fragment worst;
        bound_fragment(table, (struct owners){at, EACH_ITS_OWN}, uv, &worst);
        const struct level finest = state->sampler.texture->levels[0];
        if (!all(less(footprint_squared(true, &(struct map){0}, finest, &worst), splat(1))))
            return false;
    }
    return true;
}
