/* Finding that a texture is magnified on all of the queue's triangles, anywhere in the tile. Then
 * only its finest level is read, and no sample needs slopes or a footprint.
 *
 * The bound is slopes_of with every term at its greatest. Its rounding does no harm: mip_level
 * gives 0 for all footprints up to 1 + 1/64. */
#pragma once

#include "engine/kernel/triangle_table.inc"

/* The most that a plane through 0 can be in size, within `reach` of the first corner. */
INLINE real greatest_within(struct plane plane, vec2 reach)
{
    return absolute(plane.dx) * reach.x + absolute(plane.dy) * reach.y;
}

INLINE struct slopes steepest(const struct interpolator *from, struct varying varying, vec2 reach,
                              real depth)
{
    const real change = depth * (absolute(varying.to_one) * greatest_within(from->one, reach) +
                                 absolute(varying.to_two) * greatest_within(from->two, reach));
    const real dx = varying.to_one * from->one.dx + varying.to_two * from->two.dx;
    const real dy = varying.to_one * from->one.dy + varying.to_two * from->two.dy;
    return (struct slopes){absolute(dx) + change * absolute(from->depth.nearness.dx),
                           absolute(dy) + change * absolute(from->depth.nearness.dy)};
}

/* Fills in the depth and the slopes of `uv`, for a vector of triangles. */
INLINE void bound_fragment(const struct triangle_table *table, struct owners owners,
                           const struct varying_columns *uv, struct fragment *worst)
{
    const struct interpolator from = owned_interpolator(owners, table);
    const integer x = owned_int(owners, table->x), y = owned_int(owners, table->y);
    const real left = to_real(x), right = to_real(x + (TILE - 1) * SUBPIXELS);
    const real top = to_real(y), bottom = to_real(y + (TILE - 1) * SUBPIXELS);
    const vec2 reach = {maximum(-left, right), maximum(-top, bottom)};
    const vec2 farthest = {choose(less(from.depth.nearness.dx, splat(0)), right, left),
                           choose(less(from.depth.nearness.dy, splat(0)), bottom, top)};
    worst->depth = 1.0F / nearness_at(&from.depth, farthest.x, farthest.y);
    UNROLLED for (size_t i = 0; i < 2; i++)
    {
        struct slopes slopes = steepest(&from, owned_varying(owners, uv + i), reach, worst->depth);
        worst->dx.at[AT_UV + i] = slopes.dx;
        worst->dy.at[AT_UV + i] = slopes.dy;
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
