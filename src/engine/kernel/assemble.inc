/* From a batch in the flat world to entries in bins. Only the vertices of the triangles that
 * survive culling go to the arena. */
#pragma once

#include "engine/kernel/survivors.inc"

INLINE mask are_used(const struct assembly *assembly, int first)
{
    return less_int(splat_int(0), load_bytes(assembly->is_used + first));
}

INLINE void mark_corners(struct assembly *assembly, int survivors)
{
    uint8_t *is_used = assembly->is_used;
    store_int(assembly->survivors + survivors, load_splat(assembly->survivors));
    for (int i = 0; i < survivors; i += LANES) {
        UNROLLED for (int k = 0; k < 3; k++)
        {
            struct spilled vertices;
            spill(&vertices, corner_of(load_int(assembly->survivors + i), k));
            UNROLLED for (int lane = 0; lane < LANES; lane++) is_used[vertices.at[lane]] = true;
        }
    }
}

/* Returns how many vertices are to be kept. If few triangles were culled, it is not worth finding
 * out which. */
INLINE int mark_used(struct assembly *assembly, int survivors)
{
    const int total = assembly->batch.vertex_count;
    assembly->keeps_all = 4 * survivors > 3 * assembly->batch.triangle_count;
    memset(assembly->is_used, false, sizeof assembly->is_used);
    if (assembly->keeps_all) {
        memset(assembly->is_used, true, (size_t)total);
        return total;
    }
    mark_corners(assembly, survivors);
    int count = 0;
    for (int i = 0; i < total; i += LANES)
        count += count_lanes(are_used(assembly, i));
    return count;
}

INLINE void scatter_vertices(const word *packed, int words, uint32_t *label, uint32_t *places)
{
    UNROLLED for (int first = 0; first < 4 * MOST_VERTEX_QUADS; first += 4)
    {
        const word *four = packed + first;
        if (first < words)
            scatter_spilled(label + first, afresh(places),
                            (struct quad){{four[0], four[1], four[2], four[3]}});
    }
}

/* Finishes the vertices that are used, and writes them side by side after the label. One that is
 * not goes where the next will cover it, so there must be room for one more. */
INLINE void write_used(struct assembly *assembly, const struct sun sun, unsigned needs,
                       uint32_t *label)
{
    const struct vertices *vertices = &assembly->vertices;
    const int words = 4 * vertex_quads(needs), total = assembly->batch.vertex_count;
    int32_t offsets[LANES];
    store_int(offsets, lane_numbers() * words);
    for (int i = 0, place = LABEL_WORDS; i < total; i += LANES) {
        const mask used = are_used(assembly, i);
        if (!any(used))
            continue;
        uint32_t *places = assembly->places + i;
        store_int(places, load_ranked(offsets, mask_bits(used)) + place);
        place += count_lanes(used) * words;
        struct vertex vertex = batch_vertex(&assembly->batch, i, needs);
        shade_vertex(&sun, needs, vertices->bent[i / LANES], &vertices->bitangents[i / LANES],
                     &vertex);
        word packed[4 * MOST_VERTEX_QUADS + 3];
        pack_vertex(vertices->snapped[i / LANES], &vertex, needs, packed);
        scatter_vertices(packed, words, label, places);
    }
}

/* Copies the survivors' vertices to the arena. Returns the place of their label, or 0. */
LOOP uint32_t keep_vertices(struct assembly *assembly, struct binner *binner, int survivors)
{
    const uint32_t label = take_labelled(binner, (size_t)mark_used(assembly, survivors) + 1);
    if (!label)
        return 0;
    const struct sun *sun = &binner->wave->pass->uniforms->sun;
    const unsigned needs = binner->state->needs;
    uint32_t *to = binner->wave->arena + label;
    switch (needs) {
#define ROW(usual)                                                                                 \
    case usual:                                                                                    \
        write_used(assembly, *sun, usual, to);                                                     \
        break;
        ROW(0)
        EACH_USUAL_NEEDS(ROW)
#undef ROW
    default:
        write_used(assembly, *sun, needs, to);
    }
    return label;
}

INLINE word places_of(const struct assembly *assembly, integer vertices, int words)
{
    return assembly->keeps_all
               ? (word)pair_dot((word)vertices, splat_word((uint32_t)words)) + LABEL_WORDS
               : gather_quad(assembly->places, vertices).at[0];
}

INLINE void make_entries(struct assembly *assembly, const struct binner *binner, int survivors,
                         uint32_t label)
{
    const int words = 4 * vertex_quads(binner->state->needs);
    const int tiles_across = binner->wave->tiles_across;
    store_int(assembly->survivors + survivors, splat_int(0));
    for (int i = 0; i < survivors; i += LANES) {
        const integer packed = load_int(assembly->survivors + i);
        const word first = (word)load_int(assembly->first_stamps + i);
        const word last = (word)load_int(assembly->last_stamps + i);
        word places[3];
        UNROLLED for (int k = 0; k < 3; k++) places[k] =
            places_of(assembly, corner_of(packed, k), words);
        struct quad entry = {{places[0] | places[1] << 16, places[2] | packed_box(first, last),
                              (word)load_int(assembly->nearest + i),
                              label + (word)packed / IS_BACK}};
        scatter_quad((void *)(assembly->entries + i), ENTRY_WORDS, entry);
        mask is_in_one = equal_int((integer)((first ^ last) & ~WITHIN_TILE) | (packed & MUST_CLIP),
                                   splat_int(0));
        store_int(assembly->tiles + i,
                  choose_int(is_in_one, tile_of(first, tiles_across), splat_int(-1)));
    }
}

/* For a survivor that does not simply lie in one tile. */
LOOP void bin_slowly(const struct assembly *assembly, struct binner *binner, int i)
{
    const int32_t survivor = assembly->survivors[i];
    if (!(survivor & MUST_CLIP)) {
        bin_widely(binner, assembly->entries[i],
                   (struct stamp_box){(uint32_t)assembly->first_stamps[i],
                                      (uint32_t)assembly->last_stamps[i]});
        return;
    }
    struct plain_vertex corners[3];
    copy_corners(&assembly->batch, binner->state->needs, vertex_of(survivor, 0),
                 vertex_of(survivor, 1), vertex_of(survivor, 2), corners);
    clip_and_bin(binner, corners);
}

LOOP void bin_survivors(struct assembly *assembly, struct binner *binner, int survivors,
                        uint32_t label)
{
    struct bin *const bins = binner->worker->bins;
    uint32_t *const arena = binner->wave->arena;
    make_entries(assembly, binner, survivors, label);
    const struct entry *entry = assembly->entries;
    for (int i = 0; i < survivors; i++, entry++)
        if (__builtin_expect(assembly->tiles[i] >= 0, true))
            push_entry(binner, arena, bins + assembly->tiles[i], entry);
        else
            bin_slowly(assembly, binner, i);
    binner->worker->triangles_set_up += (uint64_t)survivors;
}

/* Empties the batch, but leaves its vertices' values as they are. */
static void assemble(struct assembly *assembly, struct binner *binner)
{
    struct batch *batch = &assembly->batch;
    if (batch->triangle_count > 0 && !binner->is_full) {
        /* The last vector is filled out with triangles of no area. */
        for (int corner = 0; corner < 3; corner++)
            store_int(&batch->corners[corner][batch->triangle_count], splat_int(0));
        transform_vertices(&assembly->vertices, batch, binner->wave->pass, binner->state);
        int survivors = cull_misses(assembly, binner, cull_faces(assembly, binner));
        uint32_t label = survivors ? keep_vertices(assembly, binner, survivors) : 0;
        if (label)
            bin_survivors(assembly, binner, survivors, label);
    }
    batch->vertex_count = batch->triangle_count = 0;
}
