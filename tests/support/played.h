/* Worlds opened from text and driven by recorded input. */
#pragma once

#include "worlds/world.h"

/* `scene` is YAML that outlasts the world, or the name of a built-in world. `setting` may be NULL.
 */
struct world *try_world(const char *scene, const char *setting, const char *input, cb_error *error);

/* The same, but a failure fails the test. The world lasts until the next call. */
struct world *played(const char *scene, const char *setting, const char *input);

cb_frame frame_at(struct world *world, int64_t number);
struct world_status status_at(struct world *world, int64_t number);

/* The first draw of the named object in the frame last asked for. */
const cb_draw *draw_named(const struct world *world, const cb_frame *frame, const char *name);

#define assert_about(value, wanted, tolerance)                                                     \
    do {                                                                                           \
        double got_ = (double)(value), wanted_ = (double)(wanted);                                 \
        if (!(got_ - wanted_ <= (tolerance) && wanted_ - got_ <= (tolerance)))                     \
            fail_msg("%s is %.12g, not %.12g", #value, got_, wanted_);                             \
    } while (0)
