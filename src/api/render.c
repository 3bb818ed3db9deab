#include "api/check.h"
#include "math/fail.h"
#include "math/float_mode.h"
#include "reference/reference.h"

struct cb_renderer {
    struct plan plan;
    struct canvas canvas;
    cb_stats stats;
};

const char *cb_version(void)
{
    return CB_VERSION;
}
const char *cb_isa_name(cb_isa isa)
{
    static const char *const names[] = {"auto", "reference", "sse2", "avx2", "avx512", "neon"};
    return (unsigned)isa <= CB_ISA_NEON ? names[isa] : NULL;
}
bool cb_isa_available(cb_isa isa)
{
    return isa <= CB_ISA_REFERENCE;
}

cb_renderer *cb_renderer_create(const cb_renderer_desc *desc, cb_error *error)
{
    if (desc && !cb_isa_available(desc->isa)) {
        fail(error, CB_ERROR_UNSUPPORTED, "this CPU lacks %s", cb_isa_name(desc->isa));
        return NULL;
    }
    cb_renderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer) {
        fail_memory(error);
    }
    return renderer;
}

void cb_renderer_destroy(cb_renderer *renderer)
{
    if (renderer) {
        canvas_free(&renderer->canvas);
        plan_free(&renderer->plan);
        free(renderer);
    }
}

bool cb_render(cb_renderer *renderer, const cb_frame *frame, const cb_target *target,
               cb_error *error)
{
    DEFAULT_FLOAT_MODE;
    struct reference reference = {0};
    bool drawn = check_frame(frame, error) &&
                 plan_frame(&renderer->plan, frame, target->draws != NULL, error) &&
                 draw_picture(&renderer->canvas, &renderer->plan, reference_renderer(&reference),
                              (struct rectangle){0, 0, frame->width, frame->height}, target, error);
    renderer->stats = (cb_stats){CB_ISA_REFERENCE, 1, .samples_shaded = reference.samples_shaded};
    return drawn;
}

cb_stats cb_renderer_stats(const cb_renderer *renderer)
{
    return renderer->stats;
}
