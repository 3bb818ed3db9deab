/* A vertex at a sharp edge, or at a seam of its texture, is there several times. Whatever reads
 * positions alone, as the shadow map mostly does, can do with one of each. */
#include "resource/weld.h"

#include "math/functions.h"

enum { MOST_WELDED = 1 << 16 }; /* triangles */

/* Numbers a meshlet's positions in the order in which they first come, and returns how many differ.
 * They must be alike in every bit, since even the sign of a zero can reach the picture. */
static int number_positions(const cb_mesh *mesh, const struct meshlet *meshlet, uint8_t *numbers)
{
    enum { SLOTS_IN_TABLE = 4 * MESHLET_VERTICES };
    uint16_t table[SLOTS_IN_TABLE] = {0}; /* one more than a number, or 0 */
    uint32_t seen[MESHLET_VERTICES][3];
    int count = 0;
    for (int i = 0; i < meshlet->vertex_count; i++) {
        const cb_vec3 position = mesh_vector(mesh, AT_POSITION, meshlet->first_vertex + (size_t)i);
        const uint32_t *bits = memcpy(seen[count], &position, sizeof position);
        uint32_t slot = scramble(scramble(scramble(bits[0]) ^ bits[1]) ^ bits[2]) % SLOTS_IN_TABLE;
        while (table[slot] && memcmp(seen[table[slot] - 1], bits, sizeof position) != 0)
            slot = (slot + 1) % SLOTS_IN_TABLE;
        if (!table[slot])
            table[slot] = (uint16_t)++count;
        numbers[i] = (uint8_t)(table[slot] - 1);
    }
    return count;
}

/* Returns the meshlet as it is in `welded`, whose vertices start at `first`. */
static struct meshlet weld_meshlet(const cb_mesh *mesh, struct meshlet meshlet, size_t first,
                                   cb_mesh *welded)
{
    uint8_t numbers[MESHLET_VERTICES];
    const int count = number_positions(mesh, &meshlet, numbers);
    for (size_t i = 0; i < (size_t)meshlet.vertex_count; i++)
        mesh_set_vector(welded, AT_POSITION, first + numbers[i],
                        mesh_vector(mesh, AT_POSITION, meshlet.first_vertex + i));
    const size_t end = meshlet.first_triangle + (size_t)meshlet.triangle_count;
    for (int corner = 0; corner < 3; corner++)
        for (size_t i = meshlet.first_triangle; i < end; i++)
            welded->corners[corner][i] = numbers[mesh->corners[corner][i]];
    meshlet.first_vertex = first;
    meshlet.vertex_count = count;
    return meshlet;
}

/* Whether it would spare a quarter of the vertices, to judge by a few meshlets. A large mesh is
 * often drawn just once, and would pay more in loading than it gains. */
static bool is_worth_welding(const cb_mesh *mesh)
{
    if (mesh->triangle_count > MOST_WELDED)
        return false;
    int before = 0, after = 0;
    for (size_t i = 0; i < mesh->meshlet_count; i += mesh->meshlet_count / 16 + 1) {
        uint8_t numbers[MESHLET_VERTICES];
        before += mesh->meshlets[i].vertex_count;
        after += number_positions(mesh, &mesh->meshlets[i], numbers);
    }
    return 4 * after < 3 * before;
}

cb_mesh *welded_twin(const cb_mesh *mesh)
{
    const cb_mesh sizes = {mesh->vertex_count, mesh->triangle_count, mesh->meshlet_count,
                           .attributes = NEEDS_POSITION};
    cb_mesh *welded = is_worth_welding(mesh) ? mesh_allocate(&sizes, NULL) : NULL;
    if (!welded)
        return NULL;
    welded->vertex_count = 0;
    for (size_t i = 0; i < mesh->meshlet_count; i++) {
        welded->meshlets[i] = weld_meshlet(mesh, mesh->meshlets[i], welded->vertex_count, welded);
        welded->vertex_count += (size_t)welded->meshlets[i].vertex_count;
    }
    return welded;
}
