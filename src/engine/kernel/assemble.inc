/* From a batch in the flat world to entries in bins: a vector of vertices at a time, then a vector
 * of triangles. Most small triangles fall between samples and end here. Only the vertices of those
 * that are left go to the arena. */
#pragma once

#include "engine/kernel/edges.inc"
#include "engine/kernel/sifting.inc"
#include "engine/kernel/vertices.inc"

enum { TRIANGLE_ROOM = BATCH_TRIANGLES + MOST_LANES, IS_BACK = 1 << 30, MUST_CLIP = INT32_MIN };

_Static_assert(BATCH_VERTICES <= 1 << 10, "a survivor has ten bits for each vertex");
_Static_assert(LABEL_WORDS + BATCH_VERTICES * 4 * MOST_VERTEX_QUADS <= 1 << 16,
               "an entry has sixteen bits for each vertex's place");

struct assembly {
    struct batch batch;
    struct vertices vertices;

    /* A survivor is its three vertices, ten bits each, and the two flags. */
    _Alignas(64) int32_t survivors[TRIANGLE_ROOM];
    int32_t first_stamps[TRIANGLE_ROOM], last_stamps[TRIANGLE_ROOM], nearest[TRIANGLE_ROOM];
    struct entry entries[TRIANGLE_ROOM];
    int32_t tiles[TRIANGLE_ROOM]; /* the one that a survivor lies in, or −1 */

    bool keeps_all; /* its vertices, used or not */
    uint8_t is_used[VERTEX_ROOM];
    uint32_t places[VERTEX_ROOM]; /* of those that are used, after the label */
};

/* Whether a triangle with an unsnapped corner lies wholly outside one plane. */
INLINE mask is_clipped_away(const struct triangle *triangle)
{
    const struct snapped *p = triangle->corners;
    return equal_int(most_of(p[0].x, p[1].x, p[2].x), splat_int(UNSNAPPED)) &
           less_int(splat_int(0), p[0].y & p[1].y & p[2].y);
}

/* Negative where a point is outside in each of two samples by two. It lies `offset` from their
 * centres, and they lie `apart`, both in the edges' own steps. */
INLINE integer is_outside_square(const struct small_edges *edges, word offset, int apart)
{
    word outside[4] = {splat_word(0), splat_word(0), splat_word(0), splat_word(0)};
    UNROLLED for (int i = 0; i < 3; i++)
    {
        word value = (word)edges->values[i] +
                     (apart > 1 ? (word)pair_dot(edges->steps[i], offset) : splat_word(0));
        word right = (word)edges->right[i] * (uint32_t)apart,
             down = (word)edges->down[i] * (uint32_t)apart;
        outside[0] |= value;
        outside[1] |= value + right;
        outside[2] |= value + down;
        outside[3] |= value + right + down;
    }
    return (integer)(outside[0] & outside[1] & outside[2] & outside[3]);
}

/* Of the triangles whose box holds at most two samples by two, those that cover none of them. */
INLINE mask misses_every_sample(const struct triangle *triangle, struct area box,
                                bool with_subsamples)
{
    mask is_tiny = less_int(maximum_int(box.right - box.left, box.bottom - box.top), splat_int(3));
    if (!any(is_tiny))
        return is_tiny;
    struct small_edges edges = small_edges_of(triangle, box.left, box.top, with_subsamples);
    integer outside = with_subsamples ? splat_int(-1) : is_outside_square(&edges, splat_word(0), 1);
    UNROLLED for (int i = 0; i < SUBSAMPLES * with_subsamples; i++) outside &= is_outside_square(
        &edges, join_halves(eighths_right(splat_int(i)), eighths_down(splat_int(i))), 8);
    return is_tiny & edges.fit & less_int(outside, splat_int(0));
}

INLINE integer corner_of(integer survivors, int corner)
{
    return survivors >> 10 * corner & 1023;
}

/* The same, of one. */
INLINE int vertex_of(int32_t survivor, int corner)
{
    return survivor >> 10 * corner & 1023;
}

INLINE struct triangle batch_triangle(const struct assembly *assembly, integer a, integer b,
                                      integer c)
{
    return gather_triangle(assembly->vertices.snapped_quads[0], 4 * a, 4 * b, 4 * c);
}

/* Writing to the arena waits for memory, and culling does not. So for each triangle that they test,
 * the two culling loops fetch this many words of where the vertices will go. */
enum { FETCHED = 8 };

INLINE const uint32_t *room_after(const struct binner *binner, int triangles_tested)
{
    return binner->wave->arena + binner->worker->for_vertices.start +
           (size_t)triangles_tested * FETCHED;
}

/* Keeps the triangles that face the right way, and whose boxes hold a sample. Returns how many. */
LOOP int cull_faces(struct assembly *assembly, const struct binner *binner)
{
    const struct batch *batch = &assembly->batch;
    const int reach = subsample_reach(binner->wave->pass->view), total = batch->triangle_count;
    const struct area within = splat_area(binner->wave->band->samples);

    /* No area passes the limit of a side that is culled. */
    const real back_limit = splat(culls(binner->state, true) ? -FLT_MAX : 0);
    const real front_limit = splat(culls(binner->state, false) ? FLT_MAX : 0);
    const uint32_t *room = room_after(binner, 0);
    for (int i = 0; i < total; i += LANES) {
        prefetch_words(room + (size_t)i * FETCHED, (size_t)LANES * FETCHED);
        integer a = load_int(&batch->corners[0][i]);
        integer b = load_int(&batch->corners[1][i]);
        integer c = load_int(&batch->corners[2][i]);
        struct triangle triangle = batch_triangle(assembly, a, b, c);
        const struct snapped *p = triangle.corners;
        real area = signed_area(&triangle);
        struct area box = samples_about(&triangle, reach, within);
        mask is_back = less(area, back_limit);
        mask survives = (is_back | less(front_limit, area)) & less_int(box.left, box.right) &
                        less_int(box.top, box.bottom);
        integer packed = a | choose_int(is_back, c << 10 | b << 20 | IS_BACK, b << 10 | c << 20);
        mask must_clip = equal_int(least_of(p[0].x, p[1].x, p[2].x), splat_int(UNSNAPPED));
        if (any(must_clip)) {
            survives = (survives | must_clip) & mask_not(is_clipped_away(&triangle));
            packed = choose_int(must_clip, a | b << 10 | c << 20 | MUST_CLIP, packed);
        }
        store_int(assembly->survivors + i, choose_int(survives, packed, splat_int(DROPPED)));
    }
    return (int)sift(assembly->survivors, (size_t)total);
}

INLINE int cull_misses_as(struct assembly *assembly, const struct binner *binner, int total,
                          bool with_subsamples)
{
    const struct view *view = binner->wave->pass->view;
    const struct rectangle band = binner->wave->band->samples;
    const real farthest = nearness_of(view, splat(view->far_depth));
    store_int(assembly->survivors + total, splat_int(0)); /* which no real one is */
    const uint32_t *room = room_after(binner, assembly->batch.triangle_count);
    int count = 0;
    for (int i = 0; i < total; i += LANES) {
        prefetch_words(room + (size_t)i * FETCHED, (size_t)LANES * FETCHED);
        integer packed = load_int(assembly->survivors + i);
        struct triangle triangle = batch_triangle(assembly, corner_of(packed, 0),
                                                  corner_of(packed, 1), corner_of(packed, 2));
        struct area box =
            samples_about(&triangle, with_subsamples ? SUBSAMPLE_REACH : 0, splat_area(band));
        real nearest = nearest_corner(&triangle);
        mask survives = less(farthest, nearest) & less_int(splat_int(0), packed) &
                        mask_not(misses_every_sample(&triangle, box, with_subsamples));
        survives |= less_int(packed & MUST_CLIP, splat_int(0));
        store_chosen(assembly->first_stamps + count, (integer)first_stamp(box, band), survives);
        store_chosen(assembly->last_stamps + count, (integer)last_stamp(box, band), survives);
        store_chosen(assembly->nearest + count, (integer)bits_of(nearest), survives);
        count += store_chosen(assembly->survivors + count, packed, survives);
    }
    return count;
}

/* Drops those that lie beyond the far plane, or between samples. */
LOOP int cull_misses(struct assembly *assembly, const struct binner *binner, int count)
{
    return binner->wave->pass->view->is_multisampled
               ? cull_misses_as(assembly, binner, count, true)
               : cull_misses_as(assembly, binner, count, false);
}

INLINE mask are_used(const struct assembly *assembly, int first)
{
    return less_int(splat_int(0), load_bytes(assembly->is_used + first));
}

/* Returns how many vertices are to be kept. If few triangles were culled, it is not worth finding
 * out which. */
INLINE int mark_used(struct assembly *assembly, int survivors)
{
    const int total = assembly->batch.vertex_count;
    assembly->keeps_all = survivors >= assembly->batch.triangle_count / 4 * 3 + 3;
    memset(assembly->is_used, 0, sizeof assembly->is_used);
    if (assembly->keeps_all) {
        memset(assembly->is_used, true, (size_t)total);
        return total;
    }
    store_int(assembly->survivors + survivors, load_splat(assembly->survivors));
    for (int i = 0; i < survivors; i += LANES) {
        UNROLLED for (int k = 0; k < 3; k++)
        {
            struct spilled vertices;
            spill(&vertices, corner_of(load_int(assembly->survivors + i), k));
            UNROLLED for (int lane = 0; lane < LANES; lane++) assembly->is_used[vertices.at[lane]] = true;
        }
    }
    int count = 0;
    for (int i = 0; i < total; i += LANES)
        count += count_lanes(are_used(assembly, i));
    return count;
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
        UNROLLED for (int quad = 0; quad < MOST_VERTEX_QUADS; quad++)
        {
            const word *four = packed + 4 * (size_t)quad;
            if (4 * quad < words)
                scatter_spilled(label + 4 * (size_t)quad, afresh(places),
                                (struct quad){{four[0], four[1], four[2], four[3]}});
        }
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
#define ROW(usual) \
    if (needs == (usual)) \
        write_used(assembly, *sun, usual, to); \
    else
    ROW(0)
    EACH_USUAL_NEEDS(ROW)
#undef ROW
    write_used(assembly, *sun, needs, to);
    return label;
}

INLINE word places_of(const struct assembly *assembly, integer vertices, int words)
{
    return assembly->keeps_all ? (word)pair_dot((word)vertices, splat_word((uint32_t)words)) + LABEL_WORDS
                               : gather_quad(assembly->places, vertices).at[0];
}

INLINE void make_entries(struct assembly *assembly, const struct binner *binner, int survivors, uint32_t label)
{
    const int words = 4 * vertex_quads(binner->state->needs);
    const int tiles_across = binner->wave->tiles_across;
    store_int(assembly->survivors + survivors, splat_int(0));
    for (int i = 0; i < survivors; i += LANES) {
        const integer packed = load_int(assembly->survivors + i);
        const word first = (word)load_int(assembly->first_stamps + i);
        const word last = (word)load_int(assembly->last_stamps + i);
        word places[3];
        UNROLLED for (int k = 0; k < 3; k++) places[k] = places_of(assembly, corner_of(packed, k), words);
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
    copy_corners(&assembly->batch, binner->state->needs, vertex_of(survivor, 0), vertex_of(survivor, 1),
                 vertex_of(survivor, 2), corners);
    clip_and_bin(binner, corners);
}

LOOP void bin_survivors(struct assembly *assembly, struct binner *binner, int survivors,
                        uint32_t label)
{
    struct bin *const bins = binner->worker->bins;
    uint32_t *const arena = binner->wave->arena;
    make_entries(assembly, binner, survivors, label);
    const struct entry *entry = assembly->entries;
    for (int i = 0; i < survivors; i++, entry++) {
        if (__builtin_expect(assembly->tiles[i] >= 0, true))
            push_entry(binner, arena, bins + assembly->tiles[i], entry);
        else
            bin_slowly(assembly, binner, i);
    }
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
