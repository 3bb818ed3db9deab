#include "../exercises/exercise.h"

bool lets_in(int64_t dx, int64_t dy, int64_t px, int64_t py)
{
    int64_t edge = px * dy - py * dx;
    bool is_top_or_left = dy > 0 || (dy == 0 && dx < 0);
    return edge > 0 || (edge == 0 && is_top_or_left);
}
