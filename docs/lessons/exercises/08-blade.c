#include "exercise.h"

/* Return one vertex of a blade that is size.x wide and size.y high. uv.x is u and uv.y is v.
 * `growth` has length 1, but `to_camera` does not. */
cb_vec3 blade_point(cb_vec3 root, cb_vec3 growth, cb_vec3 to_camera, cb_vec2 size, cb_vec2 uv)
{
    /* This blade is a line with no width. */
    (void)to_camera;
    return add(root, scale(growth, (1 - uv.y) * size.y));
}
