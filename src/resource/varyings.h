/* The table of varyings: all that a vertex carries, and that is interpolated across a triangle. It
 * drives meshes, batches, subdivision, clipping, the engine's arena and interpolation.
 * docs/architecture.md says how to add one. */
#pragma once

#include <stddef.h>

#include "math/vector.h"

struct tangent {
    vec3 direction;
    real sign;
};

/* A row is ROW(NAME, type, member, the value of each number where none is given).
 *
 * Attributes come from a mesh, whose descriptor has an array named after the member. A position
 * stays in the flat world. */
#define EACH_ATTRIBUTE(ROW)                                                                        \
    ROW(POSITION, vec3, position, 0)                                                               \
    ROW(NORMAL, vec3, normal, 0)                                                                   \
    ROW(UV, vec2, uv, 0)                                                                           \
    ROW(COLOR, rgba, color, 1)                                                                     \
    ROW(TANGENT, struct tangent, tangent, 0)                                                       \
    ROW(SECOND_UV, vec2, second_uv, 0)

/* The vertex stage works out the rest: the bent position in view space; the place in the shadow
 * map, as a column, a row and a nearness to the sun; the position in the world that is lit,
 * which is the bent or the flat one; and the bent normal, whichever is lit. */
#define EACH_VARYING(ROW)                                                                          \
    EACH_ATTRIBUTE(ROW)                                                                            \
    ROW(SEEN, vec3, seen, 0)                                                                       \
    ROW(SHADOW, vec3, shadow, 0)                                                                   \
    ROW(LIT, vec3, lit, 0)                                                                         \
    ROW(BENT_NORMAL, vec3, bent_normal, 0)

#define WIDTH_OF(type) (int)(sizeof(type) / sizeof(real))

/* A slot is one number of a varying. AT_UV is the first slot of the uv. */
#define ROW(NAME, type, ...) AT_##NAME, LAST_OF_##NAME = AT_##NAME + WIDTH_OF(type) - 1,
enum vertex_slot { EACH_VARYING(ROW) SLOTS, ATTRIBUTE_SLOTS = AT_SEEN };
#undef ROW

#define ROW(NAME, ...) VARYING_##NAME,
enum { EACH_VARYING(ROW) VARYINGS, ATTRIBUTES = VARYING_SEEN };
#undef ROW

/* A set of varyings has a bit for each. Only those that a draw needs cost anything. */
#define ROW(NAME, ...) NEEDS_##NAME = 1 << VARYING_##NAME,
enum { EACH_VARYING(ROW) NEEDS_ALL = (1 << VARYINGS) - 1, ALL_ATTRIBUTES = (1 << ATTRIBUTES) - 1 };
#undef ROW

/* Most draws need one of these sets, and get loops of their own, with no choices left in them. */
#define EACH_USUAL_NEEDS(ROW)                                                                      \
    ROW(NEEDS_UV)                                                                                  \
    ROW(NEEDS_UV | NEEDS_NORMAL)                                                                   \
    ROW(NEEDS_UV | NEEDS_NORMAL | NEEDS_SHADOW)                                                    \
    ROW(NEEDS_COLOR)                                                                               \
    ROW(NEEDS_COLOR | NEEDS_NORMAL)                                                                \
    ROW(NEEDS_COLOR | NEEDS_NORMAL | NEEDS_SHADOW)

struct vertex {
    union {
        real at[SLOTS];
        struct {
#define ROW(NAME, type, member, ...) type member;
            EACH_VARYING(ROW)
#undef ROW
        };
    };
};

_Static_assert(sizeof(struct vertex) == sizeof(real[SLOTS]), "the members are the slots");

static const struct {
    const char *name;
    int slot, width;
    float absent;
} varyings[] = {
#define ROW(NAME, type, member, absent) {#member, AT_##NAME, WIDTH_OF(type), absent},
    EACH_VARYING(ROW)
#undef ROW
};

/* Loops over the slots of a set of varyings. Unrolled, it is one test for each varying. */
#define FOR_EACH_SLOT(name, set)                                                                   \
    UNROLLED for (int varying = 0; varying < VARYINGS; varying++) if ((set) >> varying & 1)        \
        UNROLLED for (int(name) = varyings[varying].slot;                                          \
                      (name) < varyings[varying].slot + varyings[varying].width; (name)++)

/* What must be carried from a mesh for fragments to get the varyings in `needs`. */
INLINE unsigned attributes_in(unsigned needs)
{
    return (needs | NEEDS_POSITION) & ALL_ATTRIBUTES;
}

INLINE struct vertex blank_vertex(void)
{
    struct vertex vertex;
    FOR_EACH_SLOT (slot, NEEDS_ALL)
        vertex.at[slot] = splat(varyings[varying].absent);
    return vertex;
}

/* An older gcc would copy whole members in halves of a vector, and later loads would wait. */
INLINE struct surfel surfel_of(const struct vertex *vertex)
{
    const real *p = vertex->at + AT_POSITION, *n = vertex->at + AT_NORMAL;
    return (struct surfel){{p[0], p[1], p[2]}, {n[0], n[1], n[2]}};
}
