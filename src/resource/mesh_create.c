/* From a user's arrays to meshlets. */
#include "resource/mesh_create.h"

#include <math.h>
#include <stdlib.h>

#include "base/fail.h"
#include "math/box.h"
#include "platform/float_mode.h"
#include "resource/skeleton.h"
#include "resource/weld.h"

/* The triangles are walked twice: once to count, with no mesh, and once to fill it. */
struct builder {
    const cb_mesh_desc *desc;
    bool separates_faces;
    cb_mesh *mesh;
    cb_mesh sizes;
    struct meshlet meshlet;
    uint8_t *index_of; /* where each of the user's vertices was last put */
    size_t originals[MESHLET_VERTICES];
    cb_vec3 faces[MESHLET_VERTICES];
};

static size_t corner_count(const cb_mesh_desc *desc)
{
    return desc->indices ? desc->index_count : desc->vertex_count;
}

const float *given_values(const cb_mesh_desc *desc, int attribute)
{
#define ROW(NAME, type, member, ...) desc->member##s,
    const void *arrays[] = {EACH_ATTRIBUTE(ROW)};
#undef ROW
    return arrays[attribute];
}

bool check_vertices(const cb_mesh_desc *desc, cb_error *error)
{
    for (int attribute = 0; attribute < ATTRIBUTES; attribute++) {
        const float *values = given_values(desc, attribute);
        size_t width = (size_t)varyings[attribute].width,
               count = values ? desc->vertex_count * width : 0;
        size_t good = count_finite(values, count);
        if (good < count)
            return fail(error, CB_ERROR_ARGUMENT, "the %s of vertex %zu is not finite",
                        varyings[attribute].name, good / width);
    }
    return true;
}

static bool check(const cb_mesh_desc *desc, cb_error *error)
{
    if ((desc->vertex_count && !desc->positions) || (desc->index_count && !desc->indices)) {
        return fail(error, CB_ERROR_ARGUMENT, "the mesh has a count of %s, but the array is null",
                    desc->positions ? "indices" : "positions");
    }
    if (corner_count(desc) / 3 > CB_MAX_TRIANGLES) {
        return fail(error, CB_ERROR_LIMIT, "%zu triangles are past the limit of 64 million a mesh",
                    corner_count(desc) / 3);
    }
    if (corner_count(desc) % 3) {
        return fail(error, CB_ERROR_ARGUMENT, "%zu %s do not make whole triangles",
                    corner_count(desc), desc->indices ? "indices" : "positions");
    }
    for (size_t i = 0; i < desc->index_count; i++) {
        if (desc->indices[i] >= desc->vertex_count) {
            return fail(error, CB_ERROR_ARGUMENT, "index %u is out of range for %zu vertices",
                        desc->indices[i], desc->vertex_count);
        }
    }
    return check_vertices(desc, error) &&
           (!desc->skin || check_skin(desc->skin, desc->vertex_count, error));
}

INLINE cb_vec3 unit(struct long_normal n)
{
    double size = sqrt(squared_size(n));
    size = size > 0 && size <= DBL_MAX ? size : (double)INFINITY;
    return clamp3((cb_vec3){(float)(n.x / size), (float)(n.y / size), (float)(n.z / size)}, -1, 1);
}

static bool has_normal(const cb_mesh_desc *desc, size_t vertex)
{
    return desc->normals && magnitude(desc->normals[vertex]) > 0;
}

bool has_any_normal(const cb_mesh_desc *desc)
{
    size_t vertex = 0;
    while (desc->normals && vertex < desc->vertex_count && !has_normal(desc, vertex))
        vertex++;
    return desc->normals && vertex < desc->vertex_count;
}

static void copy_vertex(cb_mesh *mesh, size_t to, const cb_mesh_desc *desc, size_t from,
                        cb_vec3 face)
{
    FOR_EACH_SLOT (slot, mesh->attributes & ALL_ATTRIBUTES & ~(unsigned)NEEDS_NORMAL) {
        const float *given = given_values(desc, varying) + from * (size_t)varyings[varying].width;
        mesh->values[slot][to] = given[slot - varyings[varying].slot];
    }
    mesh_set_vector(mesh, AT_NORMAL, to,
                    unit(lengthened(has_normal(desc, from) ? desc->normals[from] : face)));
    if (mesh->originals)
        mesh->originals[to] = (uint32_t)from;
}

/* Faces without normals share a vertex only where they face the same way. */
static uint8_t index_for(struct builder *builder, size_t vertex, cb_vec3 face)
{
    uint8_t index = builder->index_of[vertex];
    if (!builder->separates_faces && index < builder->meshlet.vertex_count &&
        builder->originals[index] == vertex &&
        magnitude(subtract(builder->faces[index], face)) == 0)
        return index;
    index = builder->index_of[vertex] = (uint8_t)builder->meshlet.vertex_count++;
    builder->originals[index] = vertex;
    builder->faces[index] = face;
    if (builder->mesh)
        copy_vertex(builder->mesh, builder->sizes.vertex_count, builder->desc, vertex, face);
    builder->sizes.vertex_count++;
    return index;
}

static void add_triangle(struct builder *builder, size_t triangle)
{
    const cb_mesh_desc *desc = builder->desc;
    size_t vertices[3];
    for (size_t i = 0; i < 3; i++)
        vertices[i] = desc->indices ? desc->indices[3 * triangle + i] : 3 * triangle + i;
    bool is_smooth = has_normal(desc, vertices[0]) && has_normal(desc, vertices[1]) &&
                     has_normal(desc, vertices[2]);
    cb_vec3 face =
        is_smooth ? (cb_vec3){0, 0, 0}
                  : unit(face_normal(desc->positions[vertices[0]], desc->positions[vertices[1]],
                                     desc->positions[vertices[2]]));
    for (size_t i = 0; i < 3; i++) {
        uint8_t index = index_for(builder, vertices[i], face);
        if (builder->mesh)
            builder->mesh->corners[i][triangle] = index;
    }
    builder->meshlet.triangle_count++;
}

static void walk(struct builder *builder)
{
    struct meshlet *meshlet = &builder->meshlet;
    cb_mesh *sizes = &builder->sizes;
    *sizes = (cb_mesh){.triangle_count = corner_count(builder->desc) / 3};
    for (size_t triangle = 0; triangle < sizes->triangle_count; sizes->meshlet_count++) {
        *meshlet =
            (struct meshlet){.first_vertex = sizes->vertex_count, .first_triangle = triangle};
        while (triangle < sizes->triangle_count && meshlet->triangle_count < MESHLET_TRIANGLES &&
               meshlet->vertex_count + 3 <= MESHLET_VERTICES)
            add_triangle(builder, triangle++);
        if (builder->mesh)
            builder->mesh->meshlets[sizes->meshlet_count] = *meshlet;
    }
}

static bool bind(cb_mesh *mesh, const cb_skin *given)
{
    struct skeleton skeleton = {0};
    bool fits = skin_mesh(mesh, given) && skeleton_reserve(&skeleton, given->rig);
    if (fits) {
        skeleton_pose(&skeleton, given->rig->rest, NULL, 0);
        mesh->bounds = posed_box(&skeleton, mesh);
    }
    skeleton_free(&skeleton);
    return fits;
}

/* False means no memory. */
static bool build(struct builder *builder, bool keeps_originals)
{
    const cb_mesh_desc *desc = builder->desc;
    walk(builder);
    builder->sizes.attributes = NEEDS_POSITION | NEEDS_NORMAL;
    for (int attribute = 0; attribute < ATTRIBUTES; attribute++)
        builder->sizes.attributes |= given_values(desc, attribute) ? 1U << attribute : 0;
    cb_mesh *mesh = builder->mesh = mesh_allocate(&builder->sizes, NULL);
    if (mesh && keeps_originals)
        mesh->originals = calloc(mesh->vertex_count + 1, sizeof *mesh->originals);
    if (!mesh || (keeps_originals && !mesh->originals))
        return false;
    mesh->is_flat = !has_any_normal(desc);
    mesh->given_count = desc->vertex_count;
    walk(builder);
    mesh_measure(mesh);
    if (!desc->skin && !builder->separates_faces) /* those will move */
        mesh->welded = welded_twin(mesh);
    return !desc->skin || bind(mesh, desc->skin);
}

/* Flat faces that move come to face different ways, and so cannot share vertices. */
cb_mesh *mesh_create(const cb_mesh_desc *desc, unsigned options, cb_error *error)
{
    if (!CHECK_DESCRIPTOR(desc, "the mesh descriptor", error) || !check(desc, error))
        return NULL;
    struct builder builder = {desc,
                              options & SEPARATE_FACES || (desc->skin && !has_any_normal(desc)),
                              .index_of = calloc(desc->vertex_count + 1, 1)};
    bool is_built = builder.index_of && build(&builder, options & KEEP_ORIGINALS || desc->skin);
    free(builder.index_of);
    if (is_built && !(options & KEEP_ORIGINALS)) {
        free(builder.mesh->originals);
        builder.mesh->originals = NULL;
    }
    if (is_built)
        return builder.mesh;
    cb_mesh_destroy(builder.mesh);
    fail_memory(error);
    return NULL;
}

cb_mesh *cb_mesh_create(const cb_mesh_desc *desc, cb_error *error)
{
    DEFAULT_FLOAT_MODE;
    return mesh_create(desc, KEEP_ORIGINALS, error);
}
