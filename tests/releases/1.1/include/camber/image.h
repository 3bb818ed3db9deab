/* Picture files. */
#ifndef CAMBER_IMAGE_H
#define CAMBER_IMAGE_H

#include <camber/light.h>

/* RGBA bytes with straight alpha, top row first, with no gap between rows. */
typedef struct cb_image {
    int width, height;
    uint8_t *pixels;
} cb_image;

/* Reads a PNG, JPEG, TGA or BMP, whatever its name says. Free the result with cb_image_free. */
CB_API bool cb_image_load(const char *path, cb_image *image, cb_error *error);
CB_API void cb_image_free(cb_image *image);

/* Writes a PNG and makes missing folders. On failure, an earlier file at `path` is left whole. */
CB_API bool cb_image_save(const char *path, const cb_image *image, cb_error *error);

/* Reads an equirectangular Radiance (.hdr) file. Free the result with cb_environment_destroy. */
CB_API cb_environment *cb_environment_load(const char *path, cb_error *error);

#endif
