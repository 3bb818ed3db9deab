/* Whether an edge must be split to follow the bend, for a vector of edges at a time.
 *
 * A bend moves vertices, and the triangles between them stay straight. So a long edge is halved
 * while its bent middle or two other probes lie visibly off its chord. The answer depends on its
 * two ends alone, in either order. */
#pragma once

#include "frame/frustum.h"
#include "frame/uniforms.h"

/* An edge may stray this many samples from the curve. */
#define SPLIT_TOLERANCE 0.25F

/* The outer probes are at Gauss's points, (1 ± 1/√3) / 2 of the way. Those are irrational, so a
 * wave cannot fit whole periods between all the probes, as it can between quarters. */
#define OUTER_PROBE 0.21132487F

enum {
    /* A bend may be wilder than any number of triangles can follow. So an edge is left whole once
     * it is this many samples long, or this small a part of its way from both the eye and the
     * centre. */
    SHORTEST_SPLIT = 2,
    FINEST_PART = 128,
    PROBES_PER_EDGE = 3
};

/* The size of a sample, in units, at some distance from the eye. */
INLINE real sample_size(const struct view *camera, real distance)
{
    return camera->is_perspective ? maximum(distance, splat(camera->near_depth)) / camera->focal
                                  : splat(1 / camera->focal);
}

/* The square of a length below which an edge needs no look. A curve of length L strays from its
 * chord by at most L² × curvature / 8, and turns by under a radian while L × curvature < 1. */
INLINE real safe_length_squared(const struct view *camera, real curvature, real distance)
{
    real allowed = 8 * SPLIT_TOLERANCE * sample_size(camera, distance);
    return minimum(allowed, 1.0F / curvature) / curvature;
}

/* The same for every edge of a meshlet, erring low. */
INLINE real safe_length_within(const struct view *camera, const struct bend_stack *bends,
                               struct sphere flat, struct sphere bent, real longest_edge)
{
    flat.radius = 1.01F * flat.radius +
                  (is_simple(bends) ? splat(0) : longest_edge); /* an edge's own sphere */
    struct bend_limits limits = limits_within(bends, flat);
    real distance = length(subtract(bent.center, splat3(camera->eye))) - bent.radius -
                    longest_edge * limits.stretch;
    return 0.95F * safe_length_squared(camera, limits.curvature, distance);
}

struct edge_end {
    vec3 flat, bent;
    real distance;           /* from the eye */
    real stretch, curvature; /* there, if the bend is simple */
};

INLINE struct edge_end edge_end_at(const struct uniforms *uniforms, vec3 flat, vec3 bent)
{
    struct edge_end end = {flat, .bent = bent};
    end.distance = length(subtract(end.bent, splat3(uniforms->camera.eye)));
    if (is_simple(&uniforms->bends)) {
        struct bend_limits limits =
            limits_of(uniforms->bends.each, (struct sphere){flat, splat(0)});
        end.stretch = limits.stretch;
        end.curvature = limits.curvature;
    }
    return end;
}

struct split_edge {
    const struct edge_end *from, *to;
    vec3 vector;
    real length, nearer_end;
    struct bend_limits limits;
};

INLINE struct split_edge split_edge_of(const struct bend_stack *bends, const struct edge_end *from,
                                       const struct edge_end *to)
{
    struct split_edge edge = {from, to, subtract(to->flat, from->flat),
                              .nearer_end = minimum(from->distance, to->distance)};
    edge.length = length(edge.vector);
    edge.limits = is_simple(bends)
                      ? (struct bend_limits){maximum(from->stretch, to->stretch),
                                             .curvature = maximum(from->curvature, to->curvature)}
                      : stacked_limits(bends, (struct sphere){midpoint(from->flat, to->flat),
                                                              edge.length / 2.0F});
    return edge;
}

INLINE real way_from_center(const struct bend_stack *bends, vec3 flat)
{
    return length(subtract(flat, splat3(bends->each->center)));
}

INLINE mask is_doubtful(const struct uniforms *uniforms, const struct split_edge *edge)
{
    const struct view *camera = &uniforms->camera;
    real stretch = edge->limits.stretch;
    real distance = edge->nearer_end -
                    edge->length * choose(at_most(stretch, splat(FLT_MAX)), stretch, splat(1));
    real remoteness =
        minimum(edge->nearer_end,
                way_from_center(&uniforms->bends, midpoint(edge->from->flat, edge->to->flat)));
    return less((float)SHORTEST_SPLIT * sample_size(camera, distance), edge->length) &
           less(remoteness, edge->length * (float)FINEST_PART) &
           at_most(safe_length_squared(camera, edge->limits.curvature, distance),
                   curving_length_squared(&uniforms->bends, edge->vector));
}

INLINE void probe_points(vec3 a, vec3 b, vec3 points[PROBES_PER_EDGE])
{
    points[0] = add(a, scale(subtract(b, a), splat(OUTER_PROBE)));
    points[1] = midpoint(a, b);
    points[2] = add(b, scale(subtract(a, b), splat(OUTER_PROBE)));
}

/* A long edge can have all its probes on its chord, and yet pass a whole planet between two of
 * them, or beside them. Such things are at the centre, or where a turn rate says, so edges that run
 * far along the bend there always split. */
INLINE mask may_hide_a_turn(const struct bend_stack *bends, const struct split_edge *edge,
                            const vec3 probes[PROBES_PER_EDGE])
{
    real along = turning_length(bends, edge->vector);
    if (!is_simple(bends))
        return less(splat(1), along * edge->limits.turn_rate);
    mask turns = at_most(edge->limits.curvature, splat(FLT_MAX)) &
                 less(splat(1), along * edge->limits.curvature);
    if (!any(turns))
        return turns;
    return turns & (less(way_from_center(bends, probes[0]), edge->length) |
                    less(way_from_center(bends, probes[1]), edge->length) |
                    less(way_from_center(bends, probes[2]), edge->length));
}

INLINE mask strays(const struct uniforms *uniforms, const struct split_edge *edge)
{
    vec3 probes[PROBES_PER_EDGE], chord[PROBES_PER_EDGE];
    probe_points(edge->from->flat, edge->to->flat, probes);
    probe_points(edge->from->bent, edge->to->bent, chord);
    mask is_off = may_hide_a_turn(&uniforms->bends, edge, probes);
    struct surfel points[] = {
        {probes[0], probes[0]}, {probes[1], probes[1]}, {probes[2], probes[2]}};
    bend_vertices(points, &uniforms->bends, false, PROBES_PER_EDGE);
    UNROLLED for (int i = 0; i < PROBES_PER_EDGE; i++)
    {
        vec3 bent = points[i].position;
        real distance = length(subtract(bent, splat3(uniforms->camera.eye)));

        /* Between the probes, the edge may pass half its length nearer. */
        distance = minimum(distance, edge->nearer_end) - edge->length / 2.0F;
        real rounding = 1e-6F * magnitude(bent);
        real allowed = SPLIT_TOLERANCE * sample_size(&uniforms->camera, distance) + rounding;
        vec3 miss = subtract(bent, chord[i]);
        is_off |= less(allowed * allowed, dot(miss, miss));
    }
    return is_off;
}

/* Nothing that is further than this from the bend's centre can be in view. */
INLINE real reach_from_center(const struct view *view, const struct bend_stack *bends)
{
    return way_from_center(bends, splat3(view->eye)) + view_reach(view);
}

/* The frustum is the pass's own, since a caster may lie far beyond all that the camera sees.
 *
 * To drop a triangle whose sphere misses the frustum only saves time. To drop one that is out of
 * reach can change the picture: far round a twist, its chord may cut across the view. */
INLINE mask is_in_view(const struct frustum *frustum, const struct bend_stack *bends,
                       const struct edge_end corners[3])
{
    vec3 out = subtract(corners[1].flat, corners[0].flat),
         back = subtract(corners[0].flat, corners[2].flat);
    struct sphere flat = {corners[0].flat, maximum(length(out), length(back))};
    if (bends->count > 1)
        return reaches(frustum, bend_sphere(bends, flat));
    const struct bend *bend = bends->each;
    real nearest = limits_of(bend, flat).nearest;
    real reach = reach_from_center(frustum->view, bends);
    real along = maximum(turning_of(bend, out), turning_of(bend, back));
    return mask_not(less(splat(0), nearest) & less(reach, nearest)) &
           reaches(frustum, sphere_about(bend, flat, along, corners[0].bent));
}

/* Bit i is set if the edge from corner i to the next has to be probed. It is −1 for a triangle that
 * is out of view. Without a `frustum`, all are known to be in view. */
INLINE integer doubtful_edges(const struct uniforms *uniforms, const struct frustum *frustum,
                              const struct edge_end corners[3])
{
    mask is_seen = frustum ? is_in_view(frustum, &uniforms->bends, corners) : mask_not(no_lanes());
    integer bits = choose_int(is_seen, splat_int(0), splat_int(-1));
    if (!any(is_seen))
        return bits;
    UNROLLED for (int i = 0; i < 3; i++)
    {
        struct split_edge edge =
            split_edge_of(&uniforms->bends, &corners[i], &corners[(i + 1) % 3]);
        bits |= choose_int(is_doubtful(uniforms, &edge), splat_int(1 << i), splat_int(0));
    }
    return bits;
}
