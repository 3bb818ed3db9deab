/* The overlay, as the window draws it. */
#pragma once

#include "app/play/display.h"
#include "app/play/sdl.h"

#ifdef CAMBER_HAVE_SDL2
void draw_overlay(SDL_Renderer *renderer, struct size size, const struct overlay *overlay);
#endif
