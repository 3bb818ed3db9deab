/* Values, limits and errors, and the conventions that hold for every header.
 *
 * Space is right-handed with y up. Angles are degrees. Pixel 0,0 is the top left one.
 *
 * Descriptors. Start from a cb_default_* call, and every value means what it says. Or start from
 * all zeros, and a field whose bits are all zero takes its default; there, write CB_ZERO for a 0
 * that you mean. The `literal` flag is what tells the two apart. Later releases put new fields in
 * the `reserved` words, so sizes never change; leave those words zero.
 *
 * Handles. A *_create call copies what it is given and returns NULL on failure. A *_destroy call
 * accepts NULL. Any number of threads may share a handle that they all take as const.
 *
 * Errors. A call that can fail returns false or NULL and fills in its cb_error, which may be NULL.
 * The library never prints or exits. */
#ifndef CAMBER_TYPES_H
#define CAMBER_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef _WIN32
#define CB_VISIBLE
#else
#define CB_VISIBLE __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
#define CB_API extern "C" CB_VISIBLE
#else
#define CB_API CB_VISIBLE
#endif

#define CB_VERSION "1.1.0"

/* A zero that is meant: it equals 0, but its bits are not all zero. Under fast-math a compiler may
 * drop that sign, so there it is a number too small to show. */
#if defined(__FAST_MATH__) || defined(__NO_SIGNED_ZEROS__)
#define CB_ZERO 1.2e-38F
#else
#define CB_ZERO (-0.0F)
#endif

enum {
    CB_MAX_SIDE = 16384,         /* of a picture, texture or shadow map */
    CB_MAX_INSTANCES = 16000000, /* in a frame */
    CB_MAX_BLADES = 16000000,    /* in a frame */
    CB_MAX_TRIANGLES = 64000000, /* in a mesh */
    CB_MAX_TEXT = 65536,         /* bytes, in a mesh of text */
    CB_MAX_THREADS = 256,
    CB_MAX_LAMPS = 4096 /* in a frame */
};

/* True or false, in the room of one reserved word. */
typedef uint64_t cb_flag;

/* A pointer in the room of one reserved word, however wide pointers are. */
#define CB_POINTER(type, name)                                                                     \
    union {                                                                                        \
        type *name; /* NOLINT(bugprone-macro-parentheses): a member */                             \
        uint64_t name##_word;                                                                      \
    }

typedef struct cb_vec2 {
    float x, y;
} cb_vec2;

typedef struct cb_vec3 {
    float x, y, z;
} cb_vec3;

/* Channels run from 0 to 1, are sRGB-encoded, and have straight alpha. The colour as a whole takes
 * its default only when all four are zero, so {0, 0, 0, 1} is black. */
typedef struct cb_color {
    float r, g, b, a;
} cb_color;

typedef struct cb_box {
    cb_vec3 min, max;
} cb_box;

/* Pixels, from the top left one at x, y. */
typedef struct cb_rectangle {
    int x, y, width, height;
} cb_rectangle;

typedef enum cb_status {
    CB_OK,
    CB_ERROR_ARGUMENT,    /* a null, an index out of range, a number that is not finite */
    CB_ERROR_LIMIT,       /* past one of the CB_MAX_* limits */
    CB_ERROR_RESOURCES,   /* no memory, or no thread */
    CB_ERROR_UNSUPPORTED, /* an instruction set that this CPU lacks, or a file format we lack */
    CB_ERROR_FILE,        /* a file that cannot be read, understood or written */
    CB_ERROR_MISMATCH,    /* a picture that differs from its golden */
    CB_ERROR_CANCELLED    /* the frame's `cancel` was set */
} cb_status;

typedef struct cb_error {
    cb_status status;
    char message[1020]; /* one line that names the cause */
} cb_error;

/* The version of the library that is running, which may be later than CB_VERSION. */
CB_API const char *cb_version(void);

/* Sine and cosine of degrees, and the angle of (x, y) in degrees. Unlike libm's, they give the same
 * bits everywhere, so game logic that uses them keeps its pictures exact. */
CB_API double cb_sin(double degrees);
CB_API double cb_cos(double degrees);
CB_API double cb_atan2(double y, double x);

/* Number `index` of the random sequence that `seed` names. */
CB_API uint32_t cb_random(uint32_t seed, uint32_t index);

#endif
