/* Drawing frames in tests. Any error fails the test. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <camber/camber.h>
#include <cmocka.h>

/* A picture with its depths and draws. Red is a pixel's lowest byte. */
struct drawn {
    size_t count;
    uint32_t *pixels;
    cb_target target;
};

struct drawn blank_for(const cb_frame *frame);
struct drawn draw_on(cb_renderer *renderer, const cb_frame *frame);
struct drawn draw_with(cb_isa isa, const cb_frame *frame);
void free_drawn(struct drawn drawn);

bool is_same_drawing(struct drawn a, struct drawn b);

/* How many pixels differ by more than `levels` in some channel. */
size_t count_different(struct drawn a, struct drawn b, int levels);

cb_mesh *shape_of(cb_shape shape, int columns, int rows);
cb_instance scaled(cb_vec3 position, cb_vec3 size);
