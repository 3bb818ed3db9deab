/* Reading a mesh's vertices back, and replacing them. */
#include <math.h>
#include <stdlib.h>

#include "base/fail.h"
#include "math/box.h"
#include "platform/float_mode.h"
#include "resource/mesh.h"
#include "resource/mesh_create.h"

static size_t original_of(const cb_mesh *mesh, size_t vertex)
{
    return mesh->originals ? mesh->originals[vertex] : vertex;
}

static void read_attribute(const cb_mesh *mesh, int attribute, float *to)
{
    size_t width = (size_t)varyings[attribute].width;
    for (size_t i = 0; i < cb_mesh_vertex_count(mesh) * width; i++)
        to[i] = varyings[attribute].absent;
    if (!(mesh->attributes >> attribute & 1) || (attribute == VARYING_NORMAL && mesh->is_flat))
        return;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        for (size_t part = 0; part < width; part++)
            to[original_of(mesh, i) * width + part] =
                mesh->values[(size_t)varyings[attribute].slot + part][i];
}

static void read_indices(const cb_mesh *mesh, uint32_t *to)
{
    for (const struct meshlet *meshlet = mesh->meshlets;
         meshlet < mesh->meshlets + mesh->meshlet_count; meshlet++) {
        for (int triangle = 0; triangle < meshlet->triangle_count; triangle++) {
            size_t vertices[3];
            meshlet_corners(mesh, meshlet, triangle, vertices);
            for (int corner = 0; corner < 3; corner++)
                *to++ = (uint32_t)original_of(mesh, vertices[corner]);
        }
    }
}

bool cb_mesh_read(const cb_mesh *mesh, const cb_mesh_arrays *arrays, cb_error *error)
{
    if (!mesh)
        return fail(error, CB_ERROR_ARGUMENT, "the mesh is null");
    if (!CHECK_DESCRIPTOR(arrays, "the mesh's arrays", error))
        return false;
#define ROW(NAME, type, member, ...)                                                               \
    if (arrays->member##s)                                                                         \
        read_attribute(mesh, VARYING_##NAME, (float *)arrays->member##s);
    EACH_ATTRIBUTE(ROW)
#undef ROW
    if (arrays->indices)
        read_indices(mesh, arrays->indices);
    return true;
}

/* Flat faces that lay in one plane share vertices. They part the first time that those move. */
static bool separate_faces(cb_mesh *mesh, cb_error *error)
{
    size_t count = mesh->given_count;
    float *values = calloc(count + 1, sizeof(float[ATTRIBUTE_SLOTS]));
    uint32_t *indices = calloc(mesh->triangle_count + 1, sizeof(uint32_t[3]));
    cb_mesh *separate = NULL;
    if (values && indices) {
        cb_mesh_desc desc = {count, .index_count = 3 * mesh->triangle_count, .indices = indices};
#define ROW(NAME, type, member, ...)                                                               \
    read_attribute(mesh, VARYING_##NAME, values + count * AT_##NAME);                              \
    desc.member##s = mesh->attributes & NEEDS_##NAME ? (void *)(values + count * AT_##NAME) : NULL;
        EACH_ATTRIBUTE(ROW)
#undef ROW
        desc.normals = NULL;
        read_indices(mesh, indices);
        separate = mesh_create(&desc, KEEP_ORIGINALS | SEPARATE_FACES, NULL);
    }
    free(values);
    free(indices);
    if (!separate)
        return fail_memory(error);
    cb_mesh shared = *mesh;
    *mesh = *separate;
    *separate = shared;
    cb_mesh_destroy(separate);
    return true;
}

static bool check_update(const cb_mesh *mesh, const cb_mesh_desc *desc, cb_error *error)
{
    if (mesh->skin || desc->skin || !mesh->originals)
        return fail(error, CB_ERROR_ARGUMENT,
                    "a mesh that has a skin, or is a model's, cannot be updated");
    if (desc->vertex_count != mesh->given_count)
        return fail(error, CB_ERROR_ARGUMENT, "a mesh of %zu vertices cannot take %zu",
                    mesh->given_count, desc->vertex_count);
    unsigned own = mesh->attributes & ~(mesh->is_flat && has_any_normal(desc) ? NEEDS_NORMAL : 0U);
    for (int attribute = 0; attribute < ATTRIBUTES; attribute++)
        if (given_values(desc, attribute) && !(own >> attribute & 1))
            return fail(error, CB_ERROR_ARGUMENT, "the mesh was made without %ss",
                        varyings[attribute].name);
    return check_vertices(desc, error);
}

INLINE cb_vec3 scaled_normal(struct long_normal n, double factor)
{
    return (cb_vec3){(float)(n.x * factor), (float)(n.y * factor), (float)(n.z * factor)};
}

/* A zero normal leaves the old one. */
static void update_normals(cb_mesh mesh, const cb_vec3 *normals)
{
    for (size_t i = 0; i < mesh.vertex_count; i++) {
        struct long_normal n = lengthened(normals[mesh.originals[i]]);
        if (squared_size(n) > 0)
            mesh_set_vector(&mesh, AT_NORMAL, i, scaled_normal(n, 1 / sqrt(squared_size(n))));
    }
}

/* A new mesh makes these of length 1 twice, so this does too. Near 1, 1 / √s is (3 − s) / 2. */
static void update_faces(cb_mesh mesh, const struct meshlet *meshlet)
{
    cb_vec3 faces[MESHLET_TRIANGLES];
    for (size_t i = 0, at = meshlet->first_vertex; i < (size_t)meshlet->triangle_count;
         i++, at += 3) {
        struct long_normal n = face_normal(mesh_vector(&mesh, AT_POSITION, at),
                                           mesh_vector(&mesh, AT_POSITION, at + 1),
                                           mesh_vector(&mesh, AT_POSITION, at + 2));
        double squared = squared_size(n);
        faces[i] =
            squared > 0 && squared <= DBL_MAX ? scaled_normal(n, 1 / sqrt(squared)) : all3(0);
    }
    for (size_t i = 0; i < (size_t)meshlet->triangle_count; i++) {
        struct long_normal n = lengthened(faces[i]);
        cb_vec3 face = scaled_normal(n, 1.5 - 0.5 * squared_size(n));
        UNROLLED for (size_t corner = 0; corner < 3; corner++)
            mesh_set_vector(&mesh, AT_NORMAL, meshlet->first_vertex + 3 * i + corner, face);
    }
}

/* Its box alone bounds the meshlet, since measuring its edges would cost as much as all the rest.
 */
static cb_box update_meshlet(cb_mesh mesh, struct meshlet *meshlet, const cb_vec3 *positions)
{
    cb_box box = EMPTY_BOX;
    for (size_t i = meshlet->first_vertex, end = i + (size_t)meshlet->vertex_count; i < end; i++) {
        cb_vec3 position = positions[mesh.originals[i]];
        mesh_set_vector(&mesh, AT_POSITION, i, position);
        box = box_with(box, position);
    }
    if (mesh.is_flat)
        update_faces(mesh, meshlet);
    float radius = length(box_half(box));
    bound_meshlet(meshlet, box, radius, 2 * radius);
    return box;
}

bool cb_mesh_update(cb_mesh *mesh, const cb_mesh_desc *desc, cb_error *error)
{
    DEFAULT_FLOAT_MODE;
    if (!mesh)
        return fail(error, CB_ERROR_ARGUMENT, "the mesh is null");
    if (!CHECK_DESCRIPTOR(desc, "the mesh descriptor", error) || !check_update(mesh, desc, error))
        return false;
    bool shares_vertices = mesh->vertex_count < 3 * mesh->triangle_count;
    if (desc->positions && mesh->is_flat && shares_vertices && !separate_faces(mesh, error))
        return false;
    FOR_EACH_SLOT (slot, ALL_ATTRIBUTES & ~(unsigned)(NEEDS_POSITION | NEEDS_NORMAL)) {
        const float *given = given_values(desc, varying);
        for (size_t i = 0; given && i < mesh->vertex_count; i++)
            mesh->values[slot][i] = given[mesh->originals[i] * (size_t)varyings[varying].width +
                                          (size_t)(slot - varyings[varying].slot)];
    }
    if (desc->positions) {
        cb_mesh_destroy(mesh->welded);
        mesh->welded = NULL;
    }
    if (desc->normals)
        update_normals(*mesh, desc->normals);
    for (size_t i = 0; desc->positions && i < mesh->meshlet_count; i++) {
        cb_box box = update_meshlet(*mesh, &mesh->meshlets[i], desc->positions);
        mesh->bounds = i ? box_union(mesh->bounds, box) : box;
    }
    return true;
}
