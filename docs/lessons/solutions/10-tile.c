#include "../exercises/exercise.h"

int64_t most_in_tile(int64_t dx, int64_t dy, int64_t px, int64_t py, int64_t span)
{
    int64_t x = dy > 0 ? px + span : px;
    int64_t y = dx < 0 ? py + span : py;
    return x * dy - y * dx;
}
