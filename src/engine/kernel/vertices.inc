/* The vertex stage over a batch, in short loops. */
#pragma once

#include "engine/bins.h"

enum {
    VERTEX_ROOM = BATCH_VERTICES + MOST_LANES,
    VERTEX_VECTORS = BATCH_VERTICES / LANES,

    /* The x of a vertex that cannot be snapped. Its y has a bit for each plane it is outside. */
    UNSNAPPED = -(1 << 29)
};

struct vertices {
    struct surfel bent[VERTEX_VECTORS], bitangents[VERTEX_VECTORS];
    struct snapped snapped[VERTEX_VECTORS];
    _Alignas(64) uint32_t snapped_quads[VERTEX_ROOM][4]; /* the same, for triangles to gather */
};

/* Of two opposite planes, only the one on its own side can clip a point. */
INLINE mask needs_no_clipping(const struct view *view, vec3 seen)
{
    const vec3 mirrored = {absolute(seen.x), absolute(seen.y), seen.z};
    return at_most(splat(0), minimum(clip_distance(view, seen, NEAR_PLANE),
                                     minimum(clip_distance(view, mirrored, RIGHT_GUARD),
                                             clip_distance(view, mirrored, TOP_GUARD))));
}

INLINE struct snapped snap_or_mark(const struct view *view, const struct outline_copy *outline,
                                   vec3 seen)
{
    struct snapped snapped = move_outline(view, outline, snap(view, project(view, seen)));
    mask fits = needs_no_clipping(view, seen) & is_within_reach(seen);
    if (all(fits))
        return snapped;
    return (struct snapped){choose_int(fits, snapped.x, splat_int(UNSNAPPED)),
                            choose_int(fits, snapped.y, planes_outside(view, seen)),
                            snapped.nearness};
}

INLINE void snap_each(struct vertices *vertices, const struct view view,
                      const struct outline_copy outline, int vectors)
{
    for (int i = 0; i < vectors; i++) {
        struct snapped snapped =
            snap_or_mark(&view, &outline, to_view(&view, vertices->bent[i].position));
        vertices->snapped[i] = snapped;
        scatter_quad(vertices->snapped_quads[(size_t)i * LANES], 4,
                     (struct quad){{(word)snapped.x, (word)snapped.y, bits_of(snapped.nearness)}});
    }
}

/* The usual view gets a loop of its own. */
LOOP void snap_vertices(struct vertices *vertices, const struct view *view,
                        const struct outline_copy *outline, int vectors)
{
    struct view usual = *view;
    usual.is_perspective = true;
    if (view->is_perspective && outline->setback == 0)
        snap_each(vertices, usual, (struct outline_copy){0}, vectors);
    else
        snap_each(vertices, *view, *outline, vectors);
}

/* Goes as far as the snapped positions, which are all that culling reads. */
static void transform_vertices(struct vertices *vertices, const struct batch *batch,
                               const struct pass *pass, const struct render_state *state)
{
    int vectors = (batch->vertex_count + LANES - 1) / LANES;
    for (int i = 0; i < vectors; i++) {
        struct vertex flat = batch_vertex(batch, i * LANES, NEEDS_NORMAL);
        vertices->bent[i] = surfel_of(&flat);
    }
    bend_vertices(vertices->bent, bend_in(pass, state), state->needs & NEEDS_NORMAL, vectors);
    if (state->needs & NEEDS_TANGENT) {
        for (int i = 0; i < vectors; i++) {
            struct vertex flat = batch_vertex(batch, i * LANES, NEEDS_NORMAL | NEEDS_TANGENT);
            vertices->bitangents[i] = bitangent_of(&flat);
        }
        bend_vertices(vertices->bitangents, bend_in(pass, state), true, vectors);
    }
    snap_vertices(vertices, pass->view, &state->outline, vectors);
}
