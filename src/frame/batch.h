/* Placing meshlets in the flat world. Meshes, terrain and grass all end up as vertices and
 * triangles in a batch, and nothing after this knows which they were. Several small meshlets share
 * a batch, so that the later stages have full vectors. */
#pragma once

#include "frame/planting.h"
#include "frame/terrain_grid.h"
#include "pipeline/skinning.h"
#include "resource/defaults.h"

enum { BATCH_VERTICES = 512, BATCH_TRIANGLES = 768 };

struct batch {
    _Alignas(64) float values[ATTRIBUTE_SLOTS][BATCH_VERTICES + MOST_LANES];
    int32_t corners[3][BATCH_TRIANGLES + MOST_LANES];
    int vertex_count, triangle_count;
};

/* One meshlet on its way into a batch. Only the attributes that `needs` names are written. */
struct filling {
    struct batch *batch;
    int first_vertex, first_triangle; /* of the meshlet, in the batch */
    const struct part *part;
    const struct placing *placing;
    unsigned needs;
    cb_vec3 normal_axes[3];
    bool is_mirrored, flips_uv, offsets_uv;
    cb_vec2 uv_scale, uv_offset;
};

INLINE struct vertex batch_vertex(const struct batch *batch, int at, unsigned needs)
{
    struct vertex vertex = blank_vertex();
    FOR_EACH_SLOT (slot, attributes_in(needs))
        vertex.at[slot] = load(&batch->values[slot][at]);
    return vertex;
}

/* Copies positions, and what `needs` names. */
INLINE void copy_corners(const struct batch *batch, unsigned needs, int a, int b, int c,
                         struct plain_vertex to[3])
{
    FOR_EACH_SLOT (slot, attributes_in(needs)) {
        to[0].at[slot] = batch->values[slot][a];
        to[1].at[slot] = batch->values[slot][b];
        to[2].at[slot] = batch->values[slot][c];
    }
}

/* Applies the material's uv settings and the placing's colour. `at` counts within the meshlet. */
INLINE void store_vertex(const struct filling *filling, int at, struct vertex vertex)
{
    if (filling->needs & NEEDS_UV) {
        real v = filling->flips_uv ? 1.0F - vertex.uv.y : vertex.uv.y;
        vertex.uv = (vec2){vertex.uv.x * filling->uv_scale.x, v * filling->uv_scale.y};
        if (filling->offsets_uv)
            vertex.uv =
                (vec2){vertex.uv.x + filling->uv_offset.x, vertex.uv.y + filling->uv_offset.y};
    }
    if (filling->needs & NEEDS_COLOR) {
        cb_color tint = filling->placing->color;
        rgba own = vertex.color;
        vertex.color = (rgba){own.r * tint.r, own.g * tint.g, own.b * tint.b, own.a * tint.a};
    }
    FOR_EACH_SLOT (slot, filling->needs & ALL_ATTRIBUTES)
        store(filling->batch->values[slot] + filling->first_vertex + at, vertex.at[slot]);
}

/* Each mirror, of the mesh or of its texture, changes the handedness. */
INLINE struct tangent place_tangent(const struct filling *filling, struct tangent own)
{
    bool flips_u = filling->uv_scale.x < 0,
         flips_v = (filling->uv_scale.y < 0) != filling->flips_uv;
    vec3 direction = normalize(transform(filling->placing->axes, own.direction));
    return (struct tangent){scale(direction, splat(flips_u ? -1 : 1)),
                            flips_u ^ flips_v ^ filling->is_mirrored ? -own.sign : own.sign};
}

/* From the mesh's own space to the flat world. */
INLINE struct vertex place_vertex(const struct filling *filling, struct vertex vertex,
                                  unsigned needs)
{
    const struct placing *placing = filling->placing;
    vertex.position = add(transform(placing->axes, vertex.position), splat3(placing->position));
    if (needs & NEEDS_NORMAL)
        vertex.normal = transform(filling->normal_axes, vertex.normal);
    if (needs & NEEDS_TANGENT)
        vertex.tangent = place_tangent(filling, vertex.tangent);
    return vertex;
}

/* Triangle `at` of the meshlet, from its vertices' numbers in the meshlet. */
INLINE void store_corners(const struct filling *filling, int at, integer a, integer b, integer c)
{
    const integer corners[] = {a, b, c};
    UNROLLED for (int i = 0; i < 3; i++)
        store_int(filling->batch->corners[i] + filling->first_triangle + at,
                  corners[i] + filling->first_vertex);
}

/* Its own copies cannot be changed by the stores to the batch, and so stay in registers. */
INLINE void fill_attribute(struct filling filling, unsigned attribute, const cb_mesh mesh,
                           const struct meshlet meshlet)
{
    const struct placing placing = *filling.placing;
    filling.placing = &placing;
    filling.needs = attribute;
    for (int i = 0; i < meshlet.vertex_count; i += LANES) {
        struct vertex own = mesh_vertex(&mesh, meshlet.first_vertex + (size_t)i, attribute);
        store_vertex(&filling, i, place_vertex(&filling, own, attribute));
    }
}

/* A mirror reverses the winding, so it is reversed back. */
INLINE void fill_corners(const struct filling filling, const cb_mesh *mesh,
                         const struct meshlet meshlet)
{
    const uint8_t *first = mesh->corners[0] + meshlet.first_triangle;
    const uint8_t *second = mesh->corners[filling.is_mirrored ? 2 : 1] + meshlet.first_triangle;
    const uint8_t *third = mesh->corners[filling.is_mirrored ? 1 : 2] + meshlet.first_triangle;
    for (int i = 0; i < meshlet.triangle_count; i += LANES)
        store_corners(&filling, i, load_bytes(first + i), load_bytes(second + i),
                      load_bytes(third + i));
}

static inline void fill_mesh(const struct filling *filling, const cb_mesh *mesh,
                             const struct meshlet *meshlet)
{
    UNROLLED for (int attribute = 0; attribute < ATTRIBUTES; attribute++)
    {
        if (filling->needs >> attribute & 1)
            fill_attribute(*filling, 1U << attribute, *mesh, *meshlet);
    }
    fill_corners(*filling, mesh, *meshlet);
}

LOOP void fill_posed_mesh(const struct filling *filling, const cb_mesh *mesh, uint32_t index)
{
    struct posed_meshlet vertices;
    cb_mesh posed =
        pose_meshlet(mesh, index, filling->placing->skeleton, filling->needs, &vertices);
    struct meshlet meshlet = mesh->meshlets[index];
    meshlet.first_vertex = 0;
    fill_mesh(filling, &posed, &meshlet);
}

/* A texture lies on terrain as the heightmap does. */
INLINE real terrain_uv(const struct texel_axis *axis, real coordinate)
{
    return (coordinate * axis->per_unit + (axis->fraction + 0.5F + axis->whole)) / axis->period;
}

static inline void fill_patch(const struct filling *filling, uint32_t patch)
{
    const struct terrain_grid *grid = filling->part->grid;
    const struct ground *ground = &grid->ground;
    const float *columns = patch_columns(grid, patch);
    const float *rows = patch_rows(grid, patch);
    for (int i = 0; i < PATCH_SIDE * PATCH_SIDE; i += LANES) {
        real x = load(columns + i % PATCH_SIDE);
        real z = splat(rows[i / PATCH_SIDE]);
        struct vertex vertex = blank_vertex();
        vertex.position = (vec3){x, ground_point(ground, x, z).height, z};
        if (filling->needs & NEEDS_NORMAL)
            vertex.normal = smooth_ground_normal(ground, x, z);
        vertex.uv = (vec2){terrain_uv(&ground->across, x), terrain_uv(&ground->along, z)};
        store_vertex(filling, i, vertex);
    }
    enum { PER_ROW = 2 * (PATCH_SIDE - 1) };
    for (int row = 0; row < PATCH_SIDE - 1; row++) {
        for (int i = 0; i < PER_ROW; i += LANES) {
            integer number = lane_numbers() + i;
            integer corner = row * PATCH_SIDE + (number >> 1);
            integer is_second = number & 1;
            store_corners(filling, row * PER_ROW + i, corner + is_second, corner + PATCH_SIDE,
                          corner + 1 + is_second * PATCH_SIDE);
        }
    }
}

INLINE struct blade blade_at(const struct filling *filling, size_t at)
{
    const struct planting *planting = filling->part->planting;
    unsigned needs = planting->style.is_ring ? 0 : NEEDS_NORMAL;
    struct vertex own = mesh_vertex(planting->blades->roots, at, needs | NEEDS_POSITION);
    struct vertex root = place_vertex(filling, own, needs);
    if (planting->style.is_ring) {
        struct ground_point ground =
            ground_point(&planting->ground, root.position.x, root.position.z);
        root.position.y += ground.height;
        root.normal = ground.normal;
    }
    return grow_blade(&planting->style, surfel_of(&root),
                      blade_hash(own.position, filling->placing->salt));
}

/* Instanced, a lane is a blade, grown once for all its vertices. Merged, a lane is a vertex. */
static inline void fill_tuft(const struct filling *filling, const struct meshlet *tuft)
{
    const struct planting *planting = filling->part->planting;
    const struct blades *blades = planting->blades;
    int count = blades_in(blades, tuft->vertex_count);
    int next_blade = blades->is_merged ? blades->vertex_count : 1;
    int next_vertex = blades->is_merged ? 1 : whole_vectors(count);
    int roots = blades->is_merged ? tuft->vertex_count : next_vertex;
    for (int i = 0; i < roots; i += LANES) {
        size_t at = tuft->first_vertex + (size_t)i;
        struct blade blade = blade_at(filling, at);
        for (int k = 0; k < (blades->is_merged ? 1 : blades->vertex_count); k++) {
            float *const *uvs = blades->roots->values + AT_UV;
            real u = blades->is_merged ? load(uvs[0] + at) : splat(blades->uvs[k].x);
            real v = blades->is_merged ? load(uvs[1] + at) : splat(blades->uvs[k].y);
            store_vertex(filling, i + k * next_vertex,
                         blade_vertex(&planting->style, &blade, u, v));
        }
    }

    /* Each blade is a strip, in which every other triangle has two corners exchanged. */
    float per_blade = 1 / (float)blades->triangle_count;
    for (int i = 0; i < count * blades->triangle_count; i += LANES) {
        integer number = lane_numbers() + i;
        integer blade = truncated((to_real(number) + 0.5F) * per_blade);
        integer k = number - blade * blades->triangle_count;
        integer first = blade * next_blade + k * next_vertex;
        integer odd = -(k & 1) & next_vertex;
        store_corners(filling, i, first + odd, first + next_vertex - odd, first + 2 * next_vertex);
    }
}

/* What a part that has a mesh is drawn from, if it needs only so much. */
INLINE const cb_mesh *mesh_for(const struct part *part, unsigned needs)
{
    const cb_mesh *mesh = part->draw->mesh;
    return mesh->welded && attributes_in(needs) == NEEDS_POSITION ? mesh->welded : mesh;
}

/* Appends meshlet `index`, which `meshlet` describes. The batch must have room. */
static inline void fill_batch(struct batch *batch, const struct part *part,
                              const struct placing *placing, uint32_t index,
                              const struct meshlet_bounds *meshlet, unsigned needs)
{
    struct filling filling = {.batch = batch,
                              .first_vertex = batch->vertex_count,
                              .first_triangle = batch->triangle_count,
                              .part = part,
                              .placing = placing,
                              .needs = attributes_in(needs),
                              .uv_offset = part->draw->material.uv_offset,
                              .flips_uv = part->draw->material.flip_uv,
                              .uv_scale = VALUE_OF(&part->draw->material, uv_scale)};
    filling.offsets_uv = filling.uv_offset.x != 0 || filling.uv_offset.y != 0;
    filling.is_mirrored = normal_axes(placing, filling.normal_axes);
    if (placing->skeleton)
        fill_posed_mesh(&filling, part->draw->mesh, index);
    else if (part->kind == PART_MESH)
        fill_mesh(&filling, mesh_for(part, needs), &mesh_for(part, needs)->meshlets[index]);
    else if (part->kind == PART_TERRAIN)
        fill_patch(&filling, index);
    else
        fill_tuft(&filling, &part->planting->blades->roots->meshlets[index]);
    batch->vertex_count += meshlet->vertex_count;
    batch->triangle_count += meshlet->triangle_count;
}
