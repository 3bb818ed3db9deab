#include "frame/picture.h"

#include "base/fail.h"
#include "frame/resolve.h"
#include "pipeline/multisample.h"

enum {
    BAND_SAMPLES = 12 << 20,
    BAND_ROWS = 192 /* a multiple of the tile's side, and of every number of samples to a pixel */
};

static int rows_per_band(int width)
{
    int bands = BAND_SAMPLES / BAND_ROWS / width;
    return BAND_ROWS * (bands > 1 ? bands : 1);
}

static bool run_pass(struct renderer renderer, struct plan *plan, const struct pass *pass,
                     const struct band *band, cb_error *error)
{
    return renderer.draw(renderer.self, plan, pass, band, error) &&
           (!is_cancelled(pass->uniforms->cancel) || fail_cancelled(error));
}

static bool draw_shadow_map(struct canvas *canvas, struct plan *plan, struct renderer renderer,
                            cb_error *error)
{
    struct sun *sun = &plan->uniforms.sun;
    struct pass pass = {&plan->uniforms, &sun->view, .is_shadow = true};
    int side = sun->view.width;
    size_t texels = (size_t)side * (size_t)side;

    /* A look-up at the last texel reads past it, with no weight. */
    size_t margin = (size_t)side + MOST_LANES;
    float *map = reserve_scratch(&canvas->shadow_map, (texels + margin) * sizeof *map);
    if (!map)
        return fail_memory(error);
    sun->shadow_map = map;
    memset(map + texels, 0, margin * sizeof *map);
    struct band band = {.samples = {0, 0, side, side}, .keeps_nearness = true};
    band.layers[LAYER_NEARNESS] = (struct rows){(char *)map, (size_t)side * sizeof *map};
    return run_pass(renderer, plan, &pass, &band, error);
}

/* The target's rows of a layer, from `first` on. Only colours can have a stride of their own. */
static struct rows target_rows(const cb_target *target, enum layer layer, size_t width,
                               size_t first)
{
#define ROW(NAME, name, array, words) {(char *)target->array, (size_t)4 * (words)*width},
    struct rows rows = (struct rows[]){EACH_LAYER(ROW)}[layer];
#undef ROW
    rows.stride = layer == LAYER_COLOR && target->stride ? target->stride : rows.stride;
    return (struct rows){rows.start ? rows.start + first * rows.stride : NULL, rows.stride};
}

/* Gives the band its memory, and says what is left to resolve. With one sample to a pixel, colours
 * go straight to the caller's memory. */
static bool prepare_layer(struct canvas *canvas, enum layer layer, struct rows wanted,
                          struct band *band, struct resolve *resolve)
{
    if (layer == LAYER_COLOR && resolve->side == 1) {
        band->layers[layer] = wanted;
        return true;
    }
    if (!wanted.start && layer != LAYER_NEARNESS)
        return true;
    size_t stride = 4 * resolve->width * (size_t)resolve->side;
    size_t size = stride * (size_t)(band->samples.bottom - band->samples.top);
    band->layers[layer] = (struct rows){reserve_scratch(&canvas->layers[layer], size), stride};
    resolve->from[layer] = band->layers[layer];
    resolve->to[layer] = wanted;
    return band->layers[layer].start;
}

static bool draw_overlay(struct canvas *canvas, struct plan *plan, struct renderer renderer,
                         struct band band, bool is_bgra, cb_error *error)
{
    struct pass pass = {&plan->screen, &plan->screen.camera, .is_overlay = true,
                        .is_bgra = is_bgra};
    struct rows *nearness = &band.layers[LAYER_NEARNESS];
    if (band.keeps_nearness)
        nearness->start =
            reserve_scratch(&canvas->overlay_nearness,
                            nearness->stride * (size_t)(band.samples.bottom - band.samples.top));
    band.keeps_nearness = false;
    return nearness->start ? run_pass(renderer, plan, &pass, &band, error) : fail_memory(error);
}

/* `first_row` is the row of the target to which these pixels go. */
static bool draw_band(struct canvas *canvas, struct plan *plan, struct renderer renderer,
                      struct rectangle pixels, const cb_target *target, size_t first_row,
                      cb_error *error)
{
    struct pass pass = {&plan->uniforms, &plan->uniforms.camera, .is_bgra = target->bgra};
    int side = pass.view->width / plan->frame->width;
    struct band band = {.samples = {pixels.left * side, pixels.top * side, pixels.right * side,
                                    pixels.bottom * side},
                        .keeps_nearness = target->depths};
    struct resolve resolve = {pass.view, side, .width = (size_t)(pixels.right - pixels.left)};
    bool must_resolve = false;
    for (enum layer layer = 0; layer < LAYERS; layer++) {
        struct rows wanted = target_rows(target, layer, resolve.width, first_row);
        if (!prepare_layer(canvas, layer, wanted, &band, &resolve))
            return fail_memory(error);
        must_resolve |= resolve.to[layer].start != NULL;
    }
    if (!run_pass(renderer, plan, &pass, &band, error) ||
        (plan->screen_draws && !draw_overlay(canvas, plan, renderer, band, target->bgra, error)))
        return false;
    if (must_resolve)
        renderer.for_each(renderer.self, (size_t)(pixels.bottom - pixels.top), resolve_row,
                          &resolve);
    return true;
}

static bool draw_bands(struct canvas *canvas, struct plan *plan, struct renderer renderer,
                       struct rectangle pixels, const cb_target *target, cb_error *error)
{
    const struct view *camera = &plan->uniforms.camera;
    int side = camera->width / plan->frame->width;
    int rows = rows_per_band((pixels.right - pixels.left) * side * subsamples_in(camera)) / side;
    for (int top = pixels.top; top < pixels.bottom; top += rows) {
        struct rectangle some = {pixels.left, top, pixels.right,
                                 minimum_int(top + rows, pixels.bottom)};
        if (!draw_band(canvas, plan, renderer, some, target, (size_t)(top - pixels.top), error))
            return false;
    }
    return true;
}

/* No subsample lies at a pixel's centre, so the layers that describe it are drawn apart. */
static bool draw_centers(struct canvas *canvas, struct plan *plan, struct renderer renderer,
                         struct rectangle pixels, cb_target target, cb_error *error)
{
    target.pixels = NULL;
    plan->uniforms.camera.is_multisampled = plan->screen.camera.is_multisampled = false;
    bool drawn =
        !describes_pixels(&target) || draw_bands(canvas, plan, renderer, pixels, &target, error);
    plan->uniforms.camera.is_multisampled = plan->screen.camera.is_multisampled = true;
    return drawn;
}

bool draw_picture(struct canvas *canvas, struct plan *plan, struct renderer renderer,
                  struct rectangle pixels, const cb_target *target, cb_error *error)
{
    if (plan->uniforms.sun.casts_shadows && !draw_shadow_map(canvas, plan, renderer, error))
        return false;
    if (!plan->uniforms.camera.is_multisampled)
        return draw_bands(canvas, plan, renderer, pixels, target, error);
    cb_target colors = {.pixels = target->pixels, .stride = target->stride, .bgra = target->bgra};
    return draw_bands(canvas, plan, renderer, pixels, &colors, error) &&
           draw_centers(canvas, plan, renderer, pixels, *target, error);
}

void canvas_free(struct canvas *canvas)
{
    free_large(canvas->shadow_map.memory);
    free_large(canvas->overlay_nearness.memory);
    for (int layer = 0; layer < LAYERS; layer++)
        free_large(canvas->layers[layer].memory);
}
