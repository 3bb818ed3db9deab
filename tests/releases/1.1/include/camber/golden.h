/* Holding a picture against a stored one, its golden, as `camber test` does (docs/testing.md). */
#ifndef CAMBER_GOLDEN_H
#define CAMBER_GOLDEN_H

#include <camber/types.h>

/* Pixels from the top left corner. */
typedef struct cb_region {
    int x, y, width, height;
} cb_region;

typedef struct cb_golden_desc {
    const char *path;      /* of the golden PNG */
    const uint8_t *pixels; /* RGBA bytes, top row first */
    int width, height;
    size_t stride; /* bytes from row to row; default 4 × width */

    /* Up to `max_pixels` may differ by more than `tolerance` levels in a channel. */
    int tolerance;
    uint64_t max_pixels;

    bool update; /* write the golden, if its pixels would change, instead of failing */
    const char
        *report; /* a folder whose index.html gains this check; many processes may share it */

    /* With these, a failure names the objects at the pixels that differ. `draws` is as in
     * cb_target, and names[i] is the name of draw i, or NULL. */
    const int32_t *draws;
    const char *const *names;
    size_t name_count;

    /* Each is NAME=VALUE. They are kept in the golden, and a failure says which have changed. */
    const char *const *inputs;
    size_t input_count;

    /* Regions that are not compared, such as that of a clock. */
    CB_POINTER(const cb_region, ignored);
    uint64_t ignored_count;
    uint64_t reserved[6];
} cb_golden_desc;

typedef struct cb_golden_result {
    uint64_t pixels; /* how many differ at all */
    int max;         /* the largest difference in a channel */
    bool updated;
    char explanation[4096]; /* lines that are safe to print; empty if there is nothing to say */
    uint64_t reserved[4];
} cb_golden_result;

/* Returns whether the picture passes. One that does not gives CB_ERROR_MISMATCH, and a missing or
 * damaged golden gives CB_ERROR_FILE. `result` may be NULL, and is filled in either way. */
CB_API bool cb_golden_check(const cb_golden_desc *desc, cb_golden_result *result, cb_error *error);

#endif
