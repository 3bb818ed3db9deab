#include "app/painter.h"

#include "app/print.h"
#include "base/fail.h"
#include "explain/views.h"
#include "platform/memory.h"
#include "reference/stages.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

bool painter_open(struct painter *painter, const struct options *options, cb_error *error)
{
    cb_renderer_desc desc = {.isa = (cb_isa)options->isa, .threads = (int)options->threads};
    *painter = (struct painter){.renderer = cb_renderer_create(&desc, error), .options = options};
    return painter->renderer != NULL;
}

void painter_close(struct painter *painter)
{
    cb_renderer_destroy(painter->renderer);
    picture_free(&painter->picture);
}

static void *allocate_if(bool is_wanted, size_t size, bool *ok)
{
    void *memory = is_wanted ? allocate_large(size) : NULL;
    *ok &= memory || !is_wanted;
    return memory;
}

/* What the picture held is lost. */
static bool picture_resize(struct picture *picture, int width, int height, cb_error *error)
{
    cb_target *target = &picture->target;
    if (target->pixels && picture->width == width && picture->height == height)
        return true;
    picture_free(picture);
    picture->width = width;
    picture->height = height;
    size_t size = picture_bytes(picture);
    bool ok = true;
    target->pixels = allocate_if(true, size, &ok);
    target->depths = allocate_if(picture->wants_depths, size, &ok);
    target->draws = allocate_if(picture->wants_draws, size, &ok);
    target->instances = allocate_if(picture->wants_instances, size, &ok);
    target->normals = allocate_if(picture->wants_normals, 3 * size, &ok);
    if (ok)
        return true;
    picture_free(picture);
    return fail(error, CB_ERROR_RESOURCES, "out of memory for a picture of %dx%d", width, height);
}

bool paint(struct painter *painter, const cb_frame *frame, struct picture *picture, cb_error *error)
{
    const struct options *options = painter->options;
    if (!options->view && !options->zoom && !options->mistake) {
        bool drawn = picture_resize(picture, frame->width, frame->height, error) &&
                     cb_render(painter->renderer, frame, &picture->target, error);
        painter->samples_shaded = cb_renderer_stats(painter->renderer).samples_shaded;
        return drawn;
    }
    struct stages stages = stages_with((enum mistake)options->mistake);
    struct study study = {&stages, (enum view_kind)options->view,
                          options->zoom ? (int)options->zoom : 1, 0};
    bool drawn =
        check_study(&study, frame, error) &&
        picture_resize(picture, frame->width * study.zoom, frame->height * study.zoom, error) &&
        draw_study(&study, frame, &picture->target, error);
    painter->samples_shaded = study.samples_shaded;
    return drawn;
}

bool is_one_color(const struct picture *picture)
{
    const uint8_t *pixels = picture->target.pixels;
    size_t size = picture_bytes(picture);

    /* Most pictures start with much sky, so their halves differ sooner than neighbours do. */
    size_t middle = size / 8 * 4;
    return size > 4 && memcmp(pixels + middle, pixels, size - middle) == 0 &&
           memcmp(pixels, pixels + 4, middle) == 0;
}

void hint_at_one_color(const struct picture *picture, const char *scene, int64_t number)
{
    const uint8_t *pixel = picture->target.pixels;
    char advice[200];
    (void)snprintf(advice, sizeof advice,
                   "frame %" PRId64 " is all one colour, #%02x%02x%02x; if it should not be, try "
                   "another `background`, `light` or `camera`",
                   number, pixel[0], pixel[1], pixel[2]);
    print_hint(scene, advice);
}

void picture_free(struct picture *picture)
{
    free_large(picture->target.pixels);
    free_large(picture->target.depths);
    free_large(picture->target.draws);
    free_large(picture->target.instances);
    free_large(picture->target.normals);
    picture->target = (cb_target){0};
}
