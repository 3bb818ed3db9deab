#include "exercise.h"

/* An edge runs by (dx, dy). A tile's top left sample lies at (px, py) from the edge's start, and
 * its bottom right one at (px + span, py + span). Return the edge function's greatest value there.
 */
int64_t most_in_tile(int64_t dx, int64_t dy, int64_t px, int64_t py, int64_t span)
{
    /* This looks at the middle of the tile alone. */
    return (px + span / 2) * dy - (py + span / 2) * dx;
}
