/* A picture reads only a part of the shadow map, often a small one. So the map's last wave stops
 * once its triangles are in their bins, and each tile is drawn by the first thread that needs it.
 */
#pragma once

#include "engine/wave.h"

struct lazy_shadow {
    struct wave wave; /* its arena and bins must be left alone until the frame ends */
    struct pass pass;
    struct band band;
    const struct kernels *kernels;
};

/* Takes the place of drawing the wave's tiles. */
void put_off_shadow(struct lazy_shadow *shadow, const struct wave *wave,
                    const struct kernels *kernels);

/* Returns once these texels are drawn. Any of the picture's workers may call it, with its number.
 */
void need_shadow(struct lazy_shadow *shadow, int worker, struct rectangle texels);

/* For a worker with nothing else to do: draws tiles that others are waiting for. */
void help_with_shadow(struct lazy_shadow *shadow, int worker);

/* The time spent on its tiles since this was last asked, averaged over the workers. */
double take_lazy_ms(struct lazy_shadow *shadow);
