/* A vertex at a sharp edge, or at a seam of its texture, is there several times. The shadow map and
 * outlines read positions alone, and so can do with one of each. */
#include "resource/weld.h"

#include <stdlib.h>

/* Numbers a meshlet's positions in the order in which they first come, and returns how many differ.
 * They must be alike in every bit, since even the sign of a zero can reach the picture. */
static int number_positions(const cb_mesh *mesh, const struct meshlet *meshlet, uint8_t *numbers)
{
    enum { SLOT_BITS = 10, SLOTS_IN_TABLE = 1 << SLOT_BITS };
    uint16_t table[SLOTS_IN_TABLE] = {0}; /* one more than a number, or 0 */
    uint32_t seen[MESHLET_VERTICES][3];
    int count = 0;
    for (int i = 0; i < meshlet->vertex_count; i++) {
        const cb_vec3 position = mesh_vector(mesh, AT_POSITION, meshlet->first_vertex + (size_t)i);
        uint32_t *bits = memcpy(seen[count], &position, sizeof position), slot = 0;
        for (int axis = 0; axis < 3; axis++)
            slot = (slot ^ slot >> 15 ^ bits[axis]) * 0x9e3779b9U;
        slot >>= 32 - SLOT_BITS;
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

bool weld(cb_mesh *mesh)
{
    cb_mesh sizes = {0, mesh->triangle_count, mesh->meshlet_count, .attributes = NEEDS_POSITION};
    uint8_t numbers[MESHLET_VERTICES];
    for (size_t i = 0; i < mesh->meshlet_count; i++)
        sizes.vertex_count += (size_t)number_positions(mesh, &mesh->meshlets[i], numbers);
    if (4 * sizes.vertex_count >= 3 * mesh->vertex_count)
        return true;
    cb_mesh *welded = mesh->welded = mesh_allocate(&sizes, NULL);
    for (size_t i = 0, first = 0; welded && i < mesh->meshlet_count; i++) {
        welded->meshlets[i] = weld_meshlet(mesh, mesh->meshlets[i], first, welded);
        first += (size_t)welded->meshlets[i].vertex_count;
    }
    return welded;
}
