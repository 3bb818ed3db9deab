/* From a cb_frame's camera, bend, light and fog to what the stages read. */
#pragma once

#include <camber/render.h>

#include "pipeline/shader.h"

/* The frame has been checked. The light's shadow map is still to be drawn. */
struct environment environment_of(const cb_frame *frame);

/* How far from the eye the furthest corner of a view is. */
float view_reach(const struct view *view);
