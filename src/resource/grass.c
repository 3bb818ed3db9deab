#include "resource/grass.h"

#include <stdlib.h>

#include "base/fail.h"
#include "math/box.h"
#include "math/sort.h"
#include "platform/float_mode.h"
#include "resource/defaults.h"

/* A sharp blade keeps most of its width, and narrows toward a single vertex at the tip. */
static void shape_blade(struct blades *blades, cb_blade_shape shape, int segments)
{
    bool is_sharp = shape == CB_BLADE_SHARP;
    blades->vertex_count = 2 * segments + (is_sharp ? 1 : 2);
    blades->triangle_count = blades->vertex_count - 2;
    blades->per_tuft = MOST_LANES * (BLADE_VERTICES / blades->vertex_count);
    for (int i = 0; i < blades->vertex_count; i++) {
        int rung = i / 2;
        float up = (float)rung / (float)segments;
        float half_width = is_sharp ? 0.5F * (1 - up * up) : 0.5F;
        blades->uvs[i] = (cb_vec2){i % 2 ? 0.5F + half_width : 0.5F - half_width, 1 - up};
    }
}

static void plant(const struct blades *blades, size_t blade, const cb_root *root, int copies)
{
    cb_mesh *mesh = blades->roots;
    struct meshlet *tuft = &mesh->meshlets[blade / (size_t)blades->per_tuft];
    if (tuft->vertex_count == 0)
        tuft->first_vertex = blade * (size_t)copies;
    for (int i = 0; i < copies; i++) {
        size_t vertex = tuft->first_vertex + (size_t)tuft->vertex_count++;
        mesh_set_vector(mesh, AT_POSITION, vertex, root->position);
        mesh_set_vector(mesh, AT_NORMAL, vertex, root->normal);
        if (blades->is_merged) {
            mesh->values[AT_UV][vertex] = blades->uvs[i].x;
            mesh->values[AT_UV + 1][vertex] = blades->uvs[i].y;
        }
    }
}

/* Takes one root in `every`, and sorts them by place so that each tuft is small enough to cull. */
static bool grow(struct blades *blades, const cb_grass_desc *desc, int segments, size_t every,
                 cb_error *error)
{
    shape_blade(blades, desc->shape, segments);
    blades->count = (desc->root_count + every - 1) / every;
    blades->is_merged = desc->mode == CB_GRASS_MERGED;
    int copies = blades->is_merged ? blades->vertex_count : 1;
    size_t per_tuft = (size_t)blades->per_tuft;
    cb_mesh sizes = {.vertex_count = blades->count * (size_t)copies,
                     .meshlet_count = (blades->count + per_tuft - 1) / per_tuft,
                     .attributes =
                         NEEDS_POSITION | NEEDS_NORMAL | (blades->is_merged ? NEEDS_UV : 0)};
    blades->roots = mesh_allocate(&sizes, error);
    struct ranked *order = sort_by_place(desc->roots ? &desc->roots->position : NULL,
                                         every * sizeof(cb_root), blades->count);
    if (!blades->roots || !order) {
        free(order);
        return fail_memory(error);
    }
    for (size_t i = 0; i < blades->count; i++)
        plant(blades, i, &desc->roots[order[i].index * every], copies);
    free(order);
    mesh_measure(blades->roots);
    return true;
}

static bool check(const cb_grass_desc *desc, cb_error *error)
{
    if (desc->root_count > CB_MAX_BLADES) {
        return fail(error, CB_ERROR_LIMIT, "%zu blades are past the limit of 16 million",
                    desc->root_count);
    }
    if (VALUE_OF(desc, segments) < 1 || desc->segments > MOST_SEGMENTS) {
        return fail(error, CB_ERROR_ARGUMENT, "a blade has 1 to 8 segments, not %d",
                    desc->segments);
    }
    if ((unsigned)desc->shape > CB_BLADE_QUAD || (unsigned)desc->mode > CB_GRASS_MERGED)
        return fail(error, CB_ERROR_ARGUMENT, "the grass has an unknown shape or mode");
    if (desc->root_count && !desc->roots)
        return fail(error, CB_ERROR_ARGUMENT, "the grass has a count of roots, but they are null");
    for (size_t i = 0; i < desc->root_count; i++)
        if (!is_finite3(desc->roots[i].position) || !is_finite3(desc->roots[i].normal))
            return fail(error, CB_ERROR_ARGUMENT, "root %zu is not finite", i);
    return true;
}

cb_grass *cb_grass_create(const cb_grass_desc *desc, cb_error *error)
{
    DEFAULT_FLOAT_MODE;
    if (!CHECK_DESCRIPTOR(desc, "the grass descriptor", error) || !check(desc, error))
        return NULL;
    cb_grass *grass = calloc(1, sizeof *grass);
    if (!grass) {
        fail_memory(error);
    } else if (!grow(&grass->all, desc, VALUE_OF(desc, segments), 1, error) ||
               !grow(&grass->sparse, desc, 1, 4, error)) {
        cb_grass_destroy(grass);
        return NULL;
    }
    return grass;
}

void cb_grass_destroy(cb_grass *grass)
{
    if (grass) {
        cb_mesh_destroy(grass->all.roots);
        cb_mesh_destroy(grass->sparse.roots);
        free(grass);
    }
}
