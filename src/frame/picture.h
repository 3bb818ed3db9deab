/* The passes of a frame, for both renderers: the shadow map, the picture and its overlay. The last
 * two are drawn in bands, which bounds their memory, and a band's samples then become pixels. */
#pragma once

#include "base/fail.h"
#include "frame/plan.h"
#include "platform/memory.h"

struct renderer {
    /* If the pass is multisampled, the band gets only colours, which are already averaged. A
     * texel of the shadow map need not be drawn until a later pass of the frame reads it. */
    bool (*draw)(void *self, struct plan *plan, const struct pass *pass, const struct band *band,
                 cb_error *error);

    /* Calls `task` for 0 to count − 1, on any threads and in any order. */
    void (*for_each)(void *self, size_t count, void (*task)(void *user, size_t index), void *user);
    void *self;
};

static inline bool fail_cancelled(cb_error *error)
{
    return fail(error, CB_ERROR_CANCELLED, "the frame was cancelled");
}

/* Memory that is kept from frame to frame; start it from zeros. */
struct canvas {
    struct scratch shadow_map, overlay_nearness, layers[LAYERS];
};

/* Draws these pixels of the planned frame, with the first at the start of the target. */
bool draw_picture(struct canvas *canvas, struct plan *plan, struct renderer renderer,
                  struct rectangle pixels, const cb_target *target, cb_error *error);

void canvas_free(struct canvas *canvas);
