/* The decoders behind image_decode, and what the writer of PNGs shares with them. */
#pragma once

#include "image/image.h"

/* With `is_deep`, each of the four channels is a uint16_t. */
bool decode_png(const char *name, struct bytes file, bool is_deep, cb_image *image,
                cb_error *error);

/* A short cut for a PNG whose header has been checked. The image has its size, and its pixels have
 * a byte to spare for each row. False, with the pixels spoilt, for any kind of file but our own. */
bool read_back_png(struct bytes file, cb_image *image);

/* Writes a zlib stream and returns its size, or 0 if ISA-L is lacking or it does not fit. */
size_t deflate_hastily(struct bytes from, struct bytes room);

bool decode_webp(const char *name, struct bytes file, cb_image *image, cb_error *error);

/* JPEG, BMP or TGA. */
bool decode_stb(const char *name, struct bytes file, cb_image *image, cb_error *error);

/* Refuses a declared size that is past the limit, or whose pixels take at least `least_bytes` in a
 * file that is shorter than that. Each decoder asks before it allocates. */
bool check_declared_size(const char *name, int64_t width, int64_t height, double least_bytes,
                         struct bytes file, cb_error *error);

bool fail_cut_image(const char *name, cb_error *error);

enum { CHUNK_FRAME = 12, UP_FILTER = 2, GREY = 0, COLOR_AND_ALPHA = 6 };

typedef uint8_t sixteen_bytes __attribute__((vector_size(16)));

/* Of the text chunk in which a PNG keeps its note. */
#define NOTE_KEYWORD "Camber"
