#include "exercise.h"

/* Return the point, bent. It and the offset are in view space: x right, y up, and z the depth. */
cb_vec3 bend_quadratic(cb_vec3 seen, cb_vec3 offset, float distance)
{
    /* This tilts the world, and leaves it flat. */
    return add(seen, scale(offset, seen.z / distance));
}
