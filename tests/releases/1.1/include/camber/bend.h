/* Bends move vertices between the instance transform and the projection, so a game keeps its logic
 * in the flat world. The formulas are in docs/bends.md. */
#ifndef CAMBER_BEND_H
#define CAMBER_BEND_H

#include <camber/types.h>

typedef enum cb_bend_type {
    CB_BEND_NONE,
    CB_BEND_QUADRATIC,
    CB_BEND_PARABOLA,
    CB_BEND_PARABOLA_FORWARD,
    CB_BEND_CYLINDER,
    CB_BEND_PLANET,
    CB_BEND_TWIST,
    CB_BEND_CUSTOM,
    CB_BEND_TRACK
} cb_bend_type;

typedef enum cb_axis { CB_AXIS_Z, CB_AXIS_X } cb_axis;

/* Bends `count` points in place. They are relative to the bend's centre, and not all of them are in
 * the scene. It is called from several threads at once, and what it does to a point must depend on
 * that point alone. Only edges are probed for subdivision, so a bump that fits inside one triangle
 * needs a finer mesh. */
typedef void cb_bend_function(void *user, float *x, float *y, float *z, size_t count);

enum { CB_MAX_BENDS = 4, CB_MAX_SECTIONS = 64 };

/* Through a section, a frame moves steadily by (shift, rise, −length) in its own axes, while it
 * turns steadily about the vector (pitch, turn, roll), by that vector's length. This is a plain
 * value. */
typedef struct cb_section {
    float length;            /* above 0 */
    float turn, pitch, roll; /* to the left, upward, and counter-clockwise as its rider sees it */
    float rise, shift;
} cb_section;

/* A line of sections, along which the world's −z is laid. */
typedef struct cb_track cb_track;

typedef struct cb_track_desc {
    const cb_section *sections;
    size_t section_count; /* 1 to CB_MAX_SECTIONS */
    cb_flag repeat; /* after the last section, go through them again in place of straight on */
    uint64_t reserved[4];
} cb_track_desc;

CB_API cb_track *cb_track_create(const cb_track_desc *desc, cb_error *error);
CB_API void cb_track_destroy(cb_track *track);

/* The strengths (offset, b and rate) have no default: zero leaves the world flat. */
typedef struct cb_bend {
    cb_bend_type type;
    cb_vec3 offset; /* quadratic: how far the world has moved, in view space, at `distance` */
    float distance; /* quadratic; default 80 */
    float b;        /* parabolas: the ground lies on y = −b x² */
    float radius;   /* cylinder and planet; default 50; negative puts the world inside */
    float rate;     /* twist: degrees per unit */

    /* These three apply to every type but the quadratic; a track takes the first two, and a custom
     * bend the centre only. */
    cb_vec3 center; /* the point that stays put */
    cb_axis axis;   /* the direction in which the world curves */
    float flat;     /* nothing bends within this distance of the centre */

    bool vertices_only; /* bend the given vertices as a GPU would, and split no edges */

    /* A custom bend never moves two points further apart than `stretch` times their distance. If
     * that is left zero, nothing is culled. */
    float stretch;
    cb_bend_function *function;
    void *user;
    cb_flag literal; /* zeros are zeros, not defaults */

    CB_POINTER(const cb_track, track); /* of CB_BEND_TRACK; NULL leaves the world flat */

    /* Another bend, which moves the points that this one gives. A stack has up to CB_MAX_BENDS, and
     * `vertices_only` on any holds for all. */
    CB_POINTER(const struct cb_bend, then);
    uint64_t reserved[5];
} cb_bend;

CB_API cb_bend cb_default_bend(void);

/* "none", "quadratic", "parabola-forward" and so on; NULL past the last type. */
CB_API const char *cb_bend_name(cb_bend_type type);

#endif
