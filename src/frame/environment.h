/* From a cb_frame's camera, bend, light and fog to what the stages read. */
#pragma once

#include <camber/render.h>

#include "pipeline/shader.h"

/* The frame has been checked. The light's shadow map is still to be drawn. */
struct environment environment_of(const cb_frame *frame);

/* The tangent of the angle from the view's axis to its corner or, without perspective, the distance
 * there. */
float corner_spread(const struct view *view);
