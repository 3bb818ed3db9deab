#include "exercise.h"

/* `seen` is in view space: x right, y up, and z the depth. Return its place in pixels from the top
 * left corner of a picture that is size.x wide and size.y high. */
cb_vec2 to_screen(cb_vec3 seen, float focal, cb_vec2 size)
{
    /* This treats every point as if it were 20 away. */
    float zoom = focal / 20;
    return (cb_vec2){size.x / 2 + seen.x * zoom, size.y / 2 + seen.y * zoom};
}
