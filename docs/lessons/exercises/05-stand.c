#include "exercise.h"

/* flat.position is (w, h, s), and x is where s lands on the parabola. Return the bent position and
 * the bent normal, which may have any length. */
struct pose stand_on_parabola(float k, float x, struct pose flat)
{
    /* This adds height straight up, and leaves the normal as it was. */
    cb_vec3 position = {flat.position.x, flat.position.y - k * x * x / 2, x};
    return (struct pose){position, flat.normal};
}
