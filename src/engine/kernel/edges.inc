/* Triangles and their edge functions, a vector of triangles at a time.
 *
 * From one sample to the next an edge function changes by 256 × dx or dy. So its low eight bits
 * never change and are dropped, which leaves its sign alone and lets it fit in 32 bits. Subsamples
 * lie whole eighths apart, so with those five bits are dropped. */
#pragma once

#include "engine/packing.h"
#include "pipeline/cover.h"

INLINE struct triangle gather_triangle(const uint32_t *base, integer a, integer b, integer c)
{
    return (struct triangle){{snapped_of(gather_quad(base, a)), snapped_of(gather_quad(base, b)),
                              snapped_of(gather_quad(base, c))}};
}

/* Subpixels. The sides of a triangle this small fit in 16 bits, and its edge functions in 32. */
enum { SMALL = 1 << 14 };

struct small_edges {
    mask fit; /* the rest means nothing in the other lanes */
    integer values[3];
    integer right[3], down[3]; /* what one sample adds, or one eighth */
    word steps[3];             /* the same, as a pair */
};

/* The values are those at a sample near the triangle. */
INLINE struct small_edges small_edges_of(const struct triangle *triangle, integer x, integer y,
                                         bool in_eighths)
{
    struct small_edges edges;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        struct edge edge = edge_between(triangle->corners[i], triangle->corners[(i + 1) % 3]);
        word from = join_halves(sample_center(x) - edge.x, sample_center(y) - edge.y);
        edges.right[i] = edge.dy;
        edges.down[i] = -edge.dx;
        edges.steps[i] = join_halves(edge.dy, -edge.dx);
        edges.values[i] = (integer)((word)pair_dot(from, edges.steps[i]) + (word)edge.bias) >>
                          (in_eighths ? 5 : 8);
    }
    const struct snapped *p = triangle->corners;
    const integer width = most_of(p[0].x, p[1].x, p[2].x) - least_of(p[0].x, p[1].x, p[2].x);
    const integer height = most_of(p[0].y, p[1].y, p[2].y) - least_of(p[0].y, p[1].y, p[2].y);
    edges.fit = less_int(width | height, splat_int(SMALL));
    return edges;
}
