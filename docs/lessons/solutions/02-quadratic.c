#include "../exercises/exercise.h"

cb_vec3 bend_quadratic(cb_vec3 seen, cb_vec3 offset, float distance)
{
    float t = seen.z / distance;
    return add(seen, scale(offset, t * t));
}
