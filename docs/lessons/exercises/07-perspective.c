#include "exercise.h"

/* Each vector holds a number for each of a triangle's corners. Given their weights on the screen
 * and their depths, return their weights in space. */
cb_vec3 weights_in_space(cb_vec3 on_screen, cb_vec3 depths)
{
    /* This is affine texturing. */
    (void)depths;
    return on_screen;
}
