#include "resource/mesh.h"

#include <stdlib.h>

#include "base/fail.h"
#include "math/box.h"
#include "resource/skin.h"

cb_mesh *mesh_allocate(const cb_mesh *sizes, cb_error *error)
{
    cb_mesh *mesh = malloc(sizeof *mesh);
    if (!mesh) {
        fail_memory(error);
        return NULL;
    }
    *mesh = *sizes;
    mesh->meshlets = calloc(mesh->meshlet_count + 1, sizeof *mesh->meshlets);
    bool whole = mesh->meshlets != NULL;
    FOR_EACH_SLOT (slot, mesh->attributes & ALL_ATTRIBUTES) {
        mesh->values[slot] = calloc(mesh->vertex_count + MOST_LANES, sizeof(float));
        whole = whole && mesh->values[slot];
    }
    for (int corner = 0; corner < 3; corner++) {
        mesh->corners[corner] = calloc(mesh->triangle_count + MOST_LANES, 1);
        whole = whole && mesh->corners[corner];
    }
    if (!whole) {
        cb_mesh_destroy(mesh);
        fail_memory(error);
        return NULL;
    }
    return mesh;
}

void cb_mesh_destroy(cb_mesh *mesh)
{
    if (!mesh)
        return;
    for (int at = 0; at < ATTRIBUTE_SLOTS; at++)
        free(mesh->values[at]);
    for (int corner = 0; corner < 3; corner++)
        free(mesh->corners[corner]);
    skin_free(mesh->skin);
    cb_mesh_destroy(mesh->welded);
    free(mesh->originals);
    free(mesh->meshlets);
    free(mesh);
}

void meshlet_corners(const cb_mesh *mesh, const struct meshlet *meshlet, int triangle,
                     size_t vertices[3])
{
    for (int corner = 0; corner < 3; corner++) {
        vertices[corner] = meshlet->first_vertex +
                           mesh->corners[corner][meshlet->first_triangle + (size_t)triangle];
    }
}

static float longest_edge(const cb_mesh *mesh, const struct meshlet *meshlet)
{
    float longest = 0;
    for (int triangle = 0; triangle < meshlet->triangle_count; triangle++) {
        size_t vertices[3];
        meshlet_corners(mesh, meshlet, triangle, vertices);
        for (int i = 0; i < 3; i++) {
            cb_vec3 edge = subtract(mesh_vector(mesh, AT_POSITION, vertices[i]),
                                    mesh_vector(mesh, AT_POSITION, vertices[(i + 1) % 3]));
            longest = maximum(longest, dot(edge, edge));
        }
    }
    return root(longest);
}

static bool is_same_point(cb_vec3 a, cb_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* A triangle with two corners in one place never has an area, however it is moved. A cone is not
 * worth testing for a few triangles, or if it is so wide that hardly any view would cull it. */
static struct cone cone_of(const cb_mesh *mesh, const struct meshlet *meshlet)
{
    cb_vec3 normals[MESHLET_TRIANGLES], sum = {0};
    struct cone cone = {.cosine = 1, .thinnest = FLT_MAX};
    int count = 0;
    for (int triangle = 0; meshlet->triangle_count >= 64 && triangle < meshlet->triangle_count;
         triangle++) {
        size_t vertices[3];
        meshlet_corners(mesh, meshlet, triangle, vertices);
        cb_vec3 a = mesh_vector(mesh, AT_POSITION, vertices[0]),
                b = mesh_vector(mesh, AT_POSITION, vertices[1]),
                c = mesh_vector(mesh, AT_POSITION, vertices[2]);
        if (is_same_point(a, b) || is_same_point(b, c) || is_same_point(c, a))
            continue;
        cb_vec3 ab = subtract(b, a), bc = subtract(c, b), ca = subtract(a, c),
                normal = cross(ab, bc);
        float area = length(normal);
        float base = root(maximum(maximum(dot(ab, ab), dot(bc, bc)), dot(ca, ca)));
        normals[count] = scale(normal, 1 / area);
        if (!(area > 1e-15F && area < 1e15F && dot(normals[count], normals[0]) > -0.7F))
            return (struct cone){0};
        cone.thinnest = minimum(area / base, cone.thinnest);
        sum = add(sum, normals[count++]);
    }
    cone.axis = normalize(sum);
    for (int i = 0; i < count; i++)
        cone.cosine = minimum(dot(normals[i], cone.axis) - 1e-5F, cone.cosine);
    cone.sine = root(1 - cone.cosine * cone.cosine);
    return count > 0 && cone.cosine > 0.35F ? cone : (struct cone){0};
}

/* A mesh that lies far from its own origin rounds coarsely when it is placed. */
void bound_meshlet(struct meshlet *meshlet, cb_box box, float radius, float longest)
{
    meshlet->center = box_center(box);
    float rounding = 1e-5F * magnitude(meshlet->center);
    meshlet->half = add(box_half(box), all3(rounding));
    meshlet->radius = radius + rounding;
    meshlet->longest_edge = longest + rounding;
    meshlet->cone = (struct cone){0};
}

static cb_box measure_meshlet(const cb_mesh *mesh, struct meshlet *meshlet)
{
    size_t end = meshlet->first_vertex + (size_t)meshlet->vertex_count;
    cb_box box = EMPTY_BOX;
    for (size_t vertex = meshlet->first_vertex; vertex < end; vertex++)
        box = box_with(box, mesh_vector(mesh, AT_POSITION, vertex));
    float furthest = 0;
    for (size_t vertex = meshlet->first_vertex; vertex < end; vertex++) {
        cb_vec3 offset = subtract(mesh_vector(mesh, AT_POSITION, vertex), box_center(box));
        furthest = maximum(furthest, dot(offset, offset));
    }
    bound_meshlet(meshlet, box, root(furthest), longest_edge(mesh, meshlet));
    meshlet->cone = cone_of(mesh, meshlet);
    return box;
}

void mesh_measure(cb_mesh *mesh)
{
    for (size_t i = 0; i < mesh->meshlet_count; i++) {
        cb_box box = measure_meshlet(mesh, &mesh->meshlets[i]);
        mesh->bounds = i ? box_union(mesh->bounds, box) : box;
    }
}

size_t cb_mesh_vertex_count(const cb_mesh *mesh)
{
    if (!mesh)
        return 0;
    return mesh->originals ? mesh->given_count : mesh->vertex_count;
}

size_t cb_mesh_triangle_count(const cb_mesh *mesh)
{
    return mesh ? mesh->triangle_count : 0;
}

cb_box cb_mesh_bounds(const cb_mesh *mesh)
{
    return mesh ? mesh->bounds : (cb_box){{0, 0, 0}, {0, 0, 0}};
}
