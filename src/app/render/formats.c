#include "app/render/formats.h"

#include "base/fail.h"
#include "file/path.h"
#include "image/image.h"

#include <math.h>
#include <stdlib.h>

typedef bool color_saver(const char *path, const cb_image *image, cb_error *error);

static bool has_extension(const char *path, const char *extension)
{
    return same_letters(path_extension(path), extension);
}

static color_saver *saver_for(const char *path)
{
    if (has_extension(path, ".jpg") || has_extension(path, ".jpeg"))
        return image_save_jpeg;
    if (has_extension(path, ".webp"))
        return image_save_webp;
    return has_extension(path, ".png") ? cb_image_save : NULL;
}

bool check_format(enum output_kind kind, const char *path, cb_error *error)
{
    if (kind != OUTPUT_COLOR)
        return has_extension(path, ".png") || has_extension(path, ".npy") ||
               fail(error, CB_ERROR_UNSUPPORTED, "%s: a layer's name must end in .png or .npy",
                    path);
    if (has_extension(path, ".webp"))
        return image_can_save_webp(path, error);
    return saver_for(path) || fail(error, CB_ERROR_UNSUPPORTED,
                                   "%s: the name must end in .png, .jpg, .webp, .mp4, .webm or "
                                   ".gif, or be - for raw RGBA",
                                   path);
}

static struct npy_desc layer_of(const struct picture *picture, enum output_kind kind)
{
    const cb_target *target = &picture->target;
    const void *const values[] = {[OUTPUT_DEPTH] = target->depths,
                                  [OUTPUT_OBJECTS] = target->draws,
                                  [OUTPUT_INSTANCES] = target->instances,
                                  [OUTPUT_NORMALS] = target->normals};
    return (struct npy_desc){
        picture->width, picture->height, .channels = kind == OUTPUT_NORMALS ? 3 : 1,
        .is_float = kind == OUTPUT_DEPTH || kind == OUTPUT_NORMALS, .values = values[kind]};
}

static int32_t grey_at(const struct npy_desc *layer, size_t index, float far_plane)
{
    if (!layer->is_float)
        return ((const int32_t *)layer->values)[index];
    float share = ((const float *)layer->values)[index] / far_plane;
    if (share >= 1)
        return UINT16_MAX;
    return share > 0 ? (int32_t)roundf(share * UINT16_MAX) : 0;
}

static bool save_greys(const char *path, const struct npy_desc *layer, float far_plane,
                       cb_error *error)
{
    size_t count = (size_t)layer->width * (size_t)layer->height;
    uint16_t *greys = malloc(count * sizeof *greys);
    if (!greys)
        return fail_memory(error);
    bool fits = true;
    for (size_t i = 0; i < count; i++) {
        int32_t grey = grey_at(layer, i, far_plane);
        fits &= grey <= UINT16_MAX;
        greys[i] = (uint16_t)grey;
    }
    struct png_desc png = {layer->width, layer->height, greys, .is_grey16 = true};
    bool ok = fits ? image_save_png(path, &png, error)
                   : fail(error, CB_ERROR_LIMIT,
                          "%s: a PNG is limited to numbers up to %d; write .npy", path, UINT16_MAX);
    free(greys);
    return ok;
}

static bool save_directions(const char *path, const struct npy_desc *layer, cb_error *error)
{
    size_t count = (size_t)layer->width * (size_t)layer->height;
    cb_image image = {layer->width, layer->height, calloc(count, 4)};
    if (!image.pixels)
        return fail_memory(error);
    const float *normal = layer->values;
    for (size_t i = 0; i < count; i++, normal += 3) {
        if (normal[0] == 0 && normal[1] == 0 && normal[2] == 0)
            continue;
        for (size_t axis = 0; axis < 3; axis++)
            image.pixels[4 * i + axis] = (uint8_t)(normal[axis] * 127.5F + 128);
        image.pixels[4 * i + 3] = UINT8_MAX;
    }
    bool ok = cb_image_save(path, &image, error);
    cb_image_free(&image);
    return ok;
}

bool save_output(enum output_kind kind, const char *path, const struct picture *picture,
                 float far_plane, bool is_hasty, cb_error *error)
{
    cb_image colors = {picture->width, picture->height, picture->target.pixels};
    if (kind == OUTPUT_COLOR && has_extension(path, ".png"))
        return image_save_png(
            path,
            &(struct png_desc){colors.width, colors.height, colors.pixels, .is_hasty = is_hasty},
            error);
    if (kind == OUTPUT_COLOR)
        return saver_for(path)(path, &colors, error);
    struct npy_desc layer = layer_of(picture, kind);
    if (has_extension(path, ".npy"))
        return image_save_npy(path, &layer, error);
    return kind == OUTPUT_NORMALS ? save_directions(path, &layer, error)
                                  : save_greys(path, &layer, far_plane, error);
}
