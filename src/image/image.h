/* Picture files, beyond what camber/image.h offers. */
#pragma once

#include "platform/host/file.h"

#include <camber/image.h>

/* stb_image counts bytes in an int. */
enum { MAX_IMAGE_FILE = INT32_MAX };

/* file_read, but sides past the limit are refused before a large file is read. */
bool image_read_file(const char *path, struct bytes *file, cb_error *error);

/* `name` is for messages. */
bool image_decode(const char *name, struct bytes file, cb_image *image, cb_error *error);

/* The red channel of a picture, from 0 to 65535. The caller frees `values`. */
struct red_image {
    int width, height;
    uint16_t *values;
};

bool image_load_red(const char *path, struct red_image *image, cb_error *error);

/* A Radiance picture. The caller frees `desc->radiance`. */
bool radiance_decode(const char *name, struct bytes file, cb_environment_desc *desc,
                     cb_error *error);
bool radiance_load(const char *path, cb_environment_desc *desc, cb_error *error);

struct png_desc {
    int width, height;
    const void *pixels; /* RGBA bytes, or one uint16_t each if `is_grey16`; no gap between rows */
    bool is_grey16;
    bool is_hasty;    /* whether speed matters more than size, and than the same file everywhere */
    const char *note; /* UTF-8 for a text chunk with the keyword `Camber`, or NULL */
};

/* The caller frees `file->data`. */
bool image_encode_png(const struct png_desc *desc, struct bytes *file, cb_error *error);
bool image_save_png(const char *path, const struct png_desc *desc, cb_error *error);

/* Both are lossy. A JPEG has no alpha, so what is clear shows white. */
bool image_save_jpeg(const char *path, const cb_image *image, cb_error *error);
bool image_save_webp(const char *path, const cb_image *image, cb_error *error);

/* Loads the library that it takes. `path` is for messages. */
bool image_can_save_webp(const char *path, cb_error *error);

struct npy_desc {
    int width, height, channels; /* with one channel, the array has two dimensions */
    bool is_float;
    const void *values; /* float or int32_t, with no gap between rows */
};

bool image_save_npy(const char *path, const struct npy_desc *desc, cb_error *error);

/* Sets `note` to a copy for the caller to free, or to NULL if the file has none or is no PNG. */
bool image_read_note(struct bytes file, char **note, cb_error *error);
