/* Culling a batch's triangles, a vector of them at a time. Most small ones fall between samples and
 * end here. */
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
