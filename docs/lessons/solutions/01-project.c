#include "../exercises/exercise.h"

cb_vec2 to_screen(cb_vec3 seen, float focal, cb_vec2 size)
{
    float zoom = focal / seen.z;
    return (cb_vec2){size.x / 2 + seen.x * zoom, size.y / 2 - seen.y * zoom};
}
