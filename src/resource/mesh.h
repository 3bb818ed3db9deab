/* A mesh is kept as meshlets: runs of triangles, in their given order, each with its own copy of
 * the vertices it uses. A meshlet is small enough to cull, to transform in cache, and to index with
 * bytes. Each attribute has an array to itself, so that a vector loads many vertices at once. */
#pragma once

#include <camber/mesh.h>

#include "resource/varyings.h"

enum { MESHLET_VERTICES = 256, MESHLET_TRIANGLES = 256 };

/* It holds the normals of some triangles. All zeros means that they have no useful cone. */
struct cone {
    cb_vec3 axis;
    float cosine, sine; /* of its half-angle */
    float thinnest;     /* the least height of any of the triangles */
};

struct meshlet {
    size_t first_vertex, first_triangle;
    int vertex_count, triangle_count;
    cb_vec3 center, half; /* of its box */
    float radius;
    float longest_edge;
    struct cone cone;
};

struct cb_mesh {
    size_t vertex_count, triangle_count, meshlet_count;
    struct meshlet *meshlets;
    unsigned attributes; /* the set that it has: positions, and normals unless it is welded */
    float *values[ATTRIBUTE_SLOTS];
    uint8_t *corners[3]; /* of each triangle, counted from its meshlet's first vertex */
    cb_box bounds;
    bool is_flat;        /* it was given no normals */
    size_t given_count;  /* of vertices, before meshlets copied them */
    uint32_t *originals; /* which of those each vertex is a copy of; NULL if that is forgotten */
    struct skin *skin;   /* NULL if it has none */
    cb_mesh *welded;     /* the same triangles, with positions alone: see weld.c. May be NULL. */
};

/* Gives a mesh with its counts and attributes set the arrays to match. `sizes` is copied. */
cb_mesh *mesh_allocate(const cb_mesh *sizes, cb_error *error);

/* Works out the bounds, once the arrays and the meshlets' ranges are filled in. */
void mesh_measure(cb_mesh *mesh);
void bound_meshlet(struct meshlet *meshlet, cb_box box, float radius, float longest);

INLINE cb_vec3 mesh_vector(const cb_mesh *mesh, enum vertex_slot first, size_t vertex)
{
    float *const *values = mesh->values + first;
    return (cb_vec3){values[0][vertex], values[1][vertex], values[2][vertex]};
}

INLINE void mesh_set_vector(cb_mesh *mesh, enum vertex_slot first, size_t vertex, cb_vec3 value)
{
    mesh->values[first][vertex] = value.x;
    mesh->values[first + 1][vertex] = value.y;
    mesh->values[first + 2][vertex] = value.z;
}

/* The vertices from `first` on, with those of the `wanted` attributes that the mesh has. */
INLINE struct vertex mesh_vertex(const cb_mesh *mesh, size_t first, unsigned wanted)
{
    struct vertex vertex = blank_vertex();
    FOR_EACH_SLOT (slot, wanted & mesh->attributes & ALL_ATTRIBUTES)
        vertex.at[slot] = load(mesh->values[slot] + first);
    return vertex;
}

/* Which vertices a triangle of a meshlet has; `triangle` counts from the meshlet's first. */
void meshlet_corners(const cb_mesh *mesh, const struct meshlet *meshlet, int triangle,
                     size_t vertices[3]);
