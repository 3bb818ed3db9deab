#include "../exercises/exercise.h"

cb_vec3 blade_point(cb_vec3 root, cb_vec3 growth, cb_vec3 to_camera, cb_vec2 size, cb_vec2 uv)
{
    cb_vec3 right = normalize(cross(growth, to_camera));
    cb_vec3 spine = add(root, scale(growth, (1 - uv.y) * size.y));
    return add(spine, scale(right, (uv.x - 0.5F) * size.x));
}
