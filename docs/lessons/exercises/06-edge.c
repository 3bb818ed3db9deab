#include "exercise.h"

/* An edge runs by (dx, dy), and a sample lies at (px, py) from the edge's start; y runs down.
 * Return whether this edge lets the sample into its triangle. */
bool lets_in(int64_t dx, int64_t dy, int64_t px, int64_t py)
{
    /* This gives a sample on an edge to neither triangle. */
    return px * dy - py * dx > 0;
}
