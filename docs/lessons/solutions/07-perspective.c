#include "../exercises/exercise.h"

cb_vec3 weights_in_space(cb_vec3 on_screen, cb_vec3 depths)
{
    cb_vec3 near = {on_screen.x / depths.x, on_screen.y / depths.y, on_screen.z / depths.z};
    return scale(near, 1 / (near.x + near.y + near.z));
}
