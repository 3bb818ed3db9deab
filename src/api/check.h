/* Refusing a frame that cannot be drawn. Everything past these checks trusts it. */
#pragma once

#include <camber/render.h>

/* All but the draws. */
bool check_view(const cb_frame *frame, cb_error *error);

bool check_frame(const cb_frame *frame, cb_error *error);
