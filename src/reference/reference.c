/* From a plan to triangles on the screen. rasterize.c takes them from there. */
#include "reference/reference.h"

#include "base/fail.h"
#include "frame/batch.h"
#include "frame/subdivide.h"

struct drawing {
    struct reference *reference;
    const struct band *bands; /* one for each subsample */
    const struct frustum *frustum;
    struct triangle_trace trace;
    const struct batch *batch;
    uint32_t first_number; /* of the batch's triangles */
};

static void draw_clipped(void *user, const struct vertex corners[3])
{
    struct drawing *drawing = user;
    memcpy(drawing->trace.vertices, corners, sizeof drawing->trace.vertices);
    rasterize(drawing->reference, drawing->bands, &drawing->trace);
}

static void draw_triangle(struct drawing *drawing, int number, const struct plain_vertex corners[3])
{
    struct triangle_trace *trace = &drawing->trace;
    trace->number = drawing->first_number + (uint32_t)number;
    const struct stages *stages = drawing->reference->stages;
    const struct watcher *watcher = &drawing->reference->watcher;
    const struct pass *pass = trace->pass;
    for (int i = 0; i < 3; i++) {
        struct vertex *vertex = &trace->vertices[i];
        *vertex = splat_vertex(&corners[i], NEEDS_ALL);
        const struct bend_stack *bends = bend_in(pass, trace->state);
        struct surfel bent = stages->bend(pass, bends, surfel_of(vertex)),
                      bitangent = bitangent_of(vertex);
        if (trace->state->needs & NEEDS_TANGENT)
            bitangent = stages->bend(pass, bends, bitangent);
        vertex->seen = to_view(pass->view, bent.position);
        shade_vertex(&pass->uniforms->sun, NEEDS_ALL, bent, &bitangent, vertex);
    }
    if (!stages->clip(pass->view, trace->vertices, draw_clipped, drawing) && watcher->triangle) {
        trace->fate = CLIPPED_AWAY;
        watcher->triangle(watcher->user, trace);
    }
}

static void draw_whole(void *user, int first, int end)
{
    struct drawing *drawing = user;
    const struct batch *batch = drawing->batch;
    for (int triangle = first; triangle < end; triangle++) {
        struct plain_vertex corners[3];
        copy_corners(batch, NEEDS_ALL, batch->corners[0][triangle], batch->corners[1][triangle],
                     batch->corners[2][triangle], corners);
        draw_triangle(drawing, triangle, corners);
    }
}

static void draw_piece(void *user, int triangle, struct corner *const corners[3])
{
    draw_triangle(user, triangle,
                  (struct plain_vertex[]){corners[0]->flat, corners[1]->flat, corners[2]->flat});
}

static void draw_batch(struct drawing *drawing, const struct batch *batch, bool may_split)
{
    struct corner corners[MOST_CORNERS];
    struct piece doubtful[MOST_MESHLET_TRIANGLES];
    int count = may_split ? batch->triangle_count : 0;
    for (int i = 0; i < count; i++)
        doubtful[i] = whole_piece(batch, 0, i);
    struct splitter splitter = {drawing->trace.pass->uniforms,
                                drawing->frustum,
                                NEEDS_ALL,
                                draw_whole,
                                draw_piece,
                                drawing,
                                &(bool){false},
                                .corners = corners};
    drawing->batch = batch;
    subdivide(&splitter, batch, batch->triangle_count, doubtful, count);
}

static void draw_instance(struct drawing *drawing, struct placing *placing)
{
    struct triangle_trace *trace = &drawing->trace;
    const struct bend_stack *bends = bend_in(trace->pass, trace->state);
    if (trace->part->pose && !may_pose_be_seen(trace->part, placing, bends, drawing->frustum))
        return;
    pose_instance(trace->part, trace->instance, 0, placing);
    drawing->first_number = 0;
    for (uint32_t index = 0;
         index < trace->part->meshlet_count && !is_cancelled(trace->pass->uniforms->cancel);
         index++) {
        const struct stages *stages = drawing->reference->stages;
        struct meshlet_bounds meshlet = describe_meshlet(trace->part, placing, index);
        struct sphere bounds = {meshlet.center, meshlet.radius};
        if (meshlet.triangle_count > 0 && stages->may_be_seen(drawing->frustum, bends, bounds)) {
            struct batch batch;
            batch.vertex_count = batch.triangle_count = 0;
            stages->fill_batch(&batch, trace->part, placing, index, &meshlet, NEEDS_ALL);
            draw_batch(drawing, &batch,
                       meshlet.longest_edge > 0 && may_subdivide(trace->pass, trace->state));
        }
        drawing->first_number += (uint32_t)meshlet.triangle_count;
    }
}

static void clear_band(const struct pass *pass, const struct band *band)
{
    for (enum layer layer = 0; layer < LAYERS; layer++) {
        bool is_wanted = band->layers[layer].start && is_cleared(layer, pass);
        for (int y = band->samples.top; is_wanted && y < band->samples.bottom; y++)
            for (int x = band->samples.left; x < band->samples.right; x++)
                store_int(band_sample(band, layer, x, y), (integer)clear_value(layer, pass, x, y));
    }
}

static bool draw_spans(struct reference *reference, struct plan *plan, const struct pass *pass,
                       const struct band bands[], cb_error *error)
{
    struct frustum frustum = reference->culls ? frustum_of(pass->view, bands->samples)
                                              : (struct frustum){.view = pass->view};
    if (!plan_pass(plan, pass, &frustum, error))
        return false;
    for (int i = 0; i < subsamples_in(pass->view); i++)
        clear_band(pass, &bands[i]);
    for (size_t i = 0; reference->stages->adjust && i < plan->states.count; i++)
        reference->stages->adjust(&plan->states.items[i]);
    struct drawing drawing = {reference, bands, &frustum, .trace.pass = pass};
    struct triangle_trace *trace = &drawing.trace;
    for (size_t i = 0; i < plan->spans.count; i++) {
        struct span span = plan->spans.items[i];
        trace->part = &plan->parts.items[span.part];
        trace->state = state_of(plan, trace->part, pass);
        for (trace->instance = span.first;
             trace->instance < span.first + span.count && !is_cancelled(pass->uniforms->cancel);
             trace->instance++) {
            struct placing placing;
            if (place_instance(trace->part, trace->instance, &placing))
                draw_instance(&drawing, &placing);
        }
    }
    return true;
}

static void spread_colors(const struct band *pixels, const struct band subsamples[])
{
    struct rectangle all = pixels->samples;
    for (int i = 0; i < SUBSAMPLES; i++)
        for (int y = all.top; y < all.bottom; y++)
            memcpy(band_sample(&subsamples[i], LAYER_COLOR, all.left, y),
                   band_sample(pixels, LAYER_COLOR, all.left, y),
                   4 * (size_t)(all.right - all.left));
}

static void resolve_colors(const struct band subsamples[], const struct band *pixels)
{
    for (int y = pixels->samples.top; y < pixels->samples.bottom; y++) {
        for (int x = pixels->samples.left; x < pixels->samples.right; x++) {
            struct quad colors;
            for (int i = 0; i < SUBSAMPLES; i++)
                colors.at[i] = (word)load_int(band_sample(&subsamples[i], LAYER_COLOR, x, y));
            store_int(band_sample(pixels, LAYER_COLOR, x, y), (integer)mean_color(colors));
        }
    }
}

static bool draw_pass(void *self, struct plan *plan, const struct pass *pass,
                      const struct band *band, cb_error *error)
{
    if (!pass->view->is_multisampled)
        return draw_spans(self, plan, pass, band, error);
    size_t stride = 4 * (size_t)(band->samples.right - band->samples.left);
    size_t size = stride * (size_t)(band->samples.bottom - band->samples.top);
    char *colors = malloc(SUBSAMPLES * size), *nearness = malloc(SUBSAMPLES * size);
    bool drawn = (colors && nearness) || fail_memory(error);
    struct band subsamples[SUBSAMPLES];
    for (size_t i = 0; drawn && i < SUBSAMPLES; i++) {
        subsamples[i] = (struct band){band->samples,
                                      .layers = {[LAYER_COLOR] = {colors + i * size, stride},
                                                 [LAYER_NEARNESS] = {nearness + i * size, stride}}};
    }
    if (drawn && pass->is_overlay)
        spread_colors(band, subsamples);
    drawn = drawn && draw_spans(self, plan, pass, subsamples, error);
    if (drawn)
        resolve_colors(subsamples, band);
    free(colors);
    free(nearness);
    return drawn;
}

static void one_by_one(void *self, size_t count, void (*task)(void *, size_t), void *user)
{
    (void)self;
    for (size_t i = 0; i < count; i++)
        task(user, i);
}

struct renderer reference_renderer(struct reference *reference)
{
    reference->stages = reference->stages ? reference->stages : &right_stages;
    return (struct renderer){draw_pass, one_by_one, reference};
}

bool reference_draw(struct reference *reference, const cb_frame *frame, struct rectangle pixels,
                    const cb_target *target, cb_error *error)
{
    struct plan plan = {0};
    struct canvas canvas = {0};
    bool drawn = plan_frame(&plan, frame, target, error) &&
                 draw_picture(&canvas, &plan, reference_renderer(reference), pixels, target, error);
    canvas_free(&canvas);
    plan_free(&plan);
    return drawn;
}
