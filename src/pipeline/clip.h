/* Clipping, at the near plane and the guard band only. The picture's own edges need none, as only
 * samples inside it are visited, and the far plane is tested at each sample. */
#pragma once

#include "pipeline/vertex.h"

/* Each plane adds at most one corner to a convex polygon. Rounding can dent one, so leave room. */
enum { MOST_CORNERS = 16 };

struct polygon {
    int count;
    struct vertex corners[MOST_CORNERS];
};

/* Cuts a polygon down to what is inside every plane, which may be nothing. */
void clip_polygon(const struct view *view, struct polygon *polygon);
