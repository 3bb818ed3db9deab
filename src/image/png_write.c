/* Writing PNG. Nearly all the time goes to deflate, at which libdeflate is several times as fast as
 * zlib, and what is left of the format is a few chunks. */
#include "base/fail.h"
#include "image/decoders.h"
#include "platform/memory.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

static void subtract_bytes(uint8_t *to, const uint8_t *row, const uint8_t *above, size_t size)
{
    size_t at = 0;
    for (sixteen_bytes own, other; at + sizeof own <= size; at += sizeof own) {
        memcpy(&own, row + at, sizeof own);
        memcpy(&other, above + at, sizeof other);
        own -= other;
        memcpy(to + at, &own, sizeof own);
    }
    for (; at < size; at++)
        to[at] = (uint8_t)(row[at] - above[at]);
}

/* Each row becomes its difference from the one above. Choosing a filter for each would take longer
 * than the compression does. PNG's numbers start with their high byte. */
static void filter_rows(const struct png_desc *desc, size_t size, uint8_t *to)
{
    const uint8_t *row = desc->pixels;
    for (int y = 0; y < desc->height; y++, row += size, to += size) {
        *to++ = UP_FILTER;
        if (y == 0)
            memcpy(to, row, size);
        else
            subtract_bytes(to, row, row - size, size);
        for (size_t at = 0; desc->is_grey16 && at < size; at += 2) {
            uint8_t low = to[at];
            to[at] = to[at + 1];
            to[at + 1] = low;
        }
    }
}

static void put_32(uint8_t *at, size_t value)
{
    for (int i = 0; i < 4; i++)
        at[i] = (uint8_t)(value >> (24 - 8 * i));
}

struct deflater {
    struct libdeflate_compressor *compressor;
    bool is_hasty;
};

/* There must be room for libdeflate's worst. */
static size_t deflate_into(uint8_t *to, struct deflater deflater, struct bytes from)
{
    const size_t room = libdeflate_zlib_compress_bound(deflater.compressor, from.size);
    const size_t size = deflater.is_hasty ? deflate_hastily(from, (struct bytes){to, room}) : 0;
    return size ? size
                : libdeflate_zlib_compress(deflater.compressor, from.data, from.size, to, room);
}

/* A chunk's data are `head` as it is, and then `body`, if it has one, compressed. */
static void add_chunk(struct bytes *file, struct deflater deflater, const char type[4],
                      struct bytes head, struct bytes body)
{
    uint8_t *chunk = file->data + file->size;
    size_t size = head.size;
    memcpy(chunk + 4, type, 4);
    if (head.size)
        memcpy(chunk + 8, head.data, head.size);
    if (body.size)
        size += deflate_into(chunk + 8 + size, deflater, body);
    put_32(chunk, size);
    put_32(chunk + 8 + size, libdeflate_crc32(0, chunk + 4, 4 + size));
    file->size += CHUNK_FRAME + size;
}

static bool write_chunks(const struct png_desc *desc, struct libdeflate_compressor *compressor,
                         struct bytes rows, struct bytes *file)
{
    static const char signature[] = "\x89PNG\r\n\x1a\n";
    uint8_t header[13] = {[8] = desc->is_grey16 ? 16 : 8, desc->is_grey16 ? GREY : COLOR_AND_ALPHA};
    uint8_t note_head[] = NOTE_KEYWORD "\0\1\0\0"; /* deflated, in no stated language */
    const struct bytes none = {0},
                       note = {(uint8_t *)desc->note, desc->note ? strlen(desc->note) : 0};
    file->data =
        malloc(sizeof signature + sizeof header + sizeof note_head + (size_t)4 * CHUNK_FRAME +
               libdeflate_zlib_compress_bound(compressor, note.size) +
               libdeflate_zlib_compress_bound(compressor, rows.size));
    if (!file->data)
        return false;
    file->size = sizeof signature - 1;
    memcpy(file->data, signature, file->size);
    put_32(header, (size_t)desc->width);
    put_32(header + 4, (size_t)desc->height);
    const struct deflater deflater = {compressor, desc->is_hasty};
    add_chunk(file, deflater, "IHDR", (struct bytes){header, sizeof header}, none);
    if (note.size)
        add_chunk(file, deflater, "iTXt", (struct bytes){note_head, sizeof note_head}, note);
    add_chunk(file, deflater, "IDAT", none, rows);
    add_chunk(file, deflater, "IEND", none, none);
    return true;
}

bool image_encode_png(const struct png_desc *desc, struct bytes *file, cb_error *error)
{
    *file = (struct bytes){0};
    if (!desc->pixels)
        return fail(error, CB_ERROR_ARGUMENT, "image.pixels is null");
    bool is_large = desc->width > CB_MAX_SIDE || desc->height > CB_MAX_SIDE;
    if (is_large || desc->width < 1 || desc->height < 1)
        return fail(error, is_large ? CB_ERROR_LIMIT : CB_ERROR_ARGUMENT,
                    "the image is %dx%d, but a side runs from 1 to the limit of %d", desc->width,
                    desc->height, CB_MAX_SIDE);
    size_t row_size = (size_t)desc->width * (desc->is_grey16 ? 2 : 4);
    struct bytes rows = {.size = (1 + row_size) * (size_t)desc->height};
    rows.data = allocate_large(rows.size);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    if (rows.data)
        filter_rows(desc, row_size, rows.data);
    bool done = rows.data && compressor && write_chunks(desc, compressor, rows, file);
    libdeflate_free_compressor(compressor);
    free_large(rows.data);
    return done || fail_memory(error);
}
