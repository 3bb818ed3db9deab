#include <stdlib.h>
#include <string.h>

#include "engine/engine.h"
#include "renderers.h"

/* A search for data races needs neither one thread nor every instruction set. */
int create_renderers(void **state)
{
    static struct renderers renderers;
    static const int thread_counts[] = {1, 2, 7};
    const bool only_threaded = getenv("CAMBER_ONLY_THREADED");
    for (cb_isa isa = CB_ISA_SSE2; cb_isa_name(isa); isa++) {
        const bool is_wanted = only_threaded ? isa == best_isa() : cb_isa_available(isa);
        for (int i = only_threaded; i < 3 && is_wanted; i++) {
            cb_renderer_desc desc = {.isa = isa, .threads = thread_counts[i]};
            renderers.each[renderers.count++] = cb_renderer_create(&desc, NULL);
        }
    }
    *state = &renderers;
    return 0;
}

int destroy_renderers(void **state)
{
    struct renderers *renderers = *state;
    for (int i = 0; i < renderers->count; i++)
        cb_renderer_destroy(renderers->each[i]);
    return 0;
}

/* Without `draws`, objects that look alike share a state, which is another path. */
size_t expect_reference_bytes(const struct renderers *renderers, const cb_frame *frame,
                              uint32_t seed)
{
    struct drawn expected = draw_with(CB_ISA_REFERENCE, frame);
    for (int i = 0; i < renderers->count; i++) {
        struct drawn actual = draw_on(renderers->each[i], frame);
        bool is_same = is_same_drawing(expected, actual);
        if (((uint32_t)i + seed) % 3 == 0) {
            memset(actual.pixels, 0x55, actual.count * sizeof *actual.pixels);
            cb_target plain = {.pixels = actual.target.pixels};
            assert_true(cb_render(renderers->each[i], frame, &plain, NULL));
        }
        if (!is_same || !is_same_drawing(expected, actual)) {
            cb_stats stats = cb_renderer_stats(renderers->each[i]);
            fail_msg("seed %u differs on %s with %d threads, in %zu pixels", seed,
                     cb_isa_name(stats.isa), stats.threads, count_different(expected, actual, 0));
        }
        free_drawn(actual);
    }
    size_t shown = 0;
    for (size_t i = 0; i < expected.count; i++)
        shown += expected.target.draws[i] >= 0;
    free_drawn(expected);
    return shown;
}

bool draw_on_canvas(struct engine *engine, struct canvas *canvas, const cb_frame *frame,
                    const cb_target *target, cb_stats *stats)
{
    struct plan plan = {0};
    struct rectangle whole = {0, 0, frame->width, frame->height};
    assert_true(plan_frame(&plan, frame, target, NULL));
    stats->triangles_culled = plan.triangles;
    bool is_drawn =
        draw_picture(canvas, &plan, engine_renderer(engine, stats), whole, target, NULL);
    plan_free(&plan);
    return is_drawn;
}
