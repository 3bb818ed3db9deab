/* The engine on every instruction set and on several counts of threads, to hold against the
 * reference. */
#pragma once

#include "drawn.h"

struct canvas;
struct engine;

enum { MOST_RENDERERS = 12 };

struct renderers {
    int count;
    cb_renderer *each[MOST_RENDERERS];
};

/* The set-up and tear-down of a group of tests, whose state is then the renderers. */
int create_renderers(void **state);
int destroy_renderers(void **state);

/* Returns how many pixels show something. */
size_t expect_reference_bytes(const struct renderers *renderers, const cb_frame *frame,
                              uint32_t seed);

/* cb_render, with an engine and a canvas that a test can look into. */
bool draw_on_canvas(struct engine *engine, struct canvas *canvas, const cb_frame *frame,
                    const cb_target *target, cb_stats *stats);
