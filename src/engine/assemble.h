/* From a batch in the flat world to entries in bins: a vector of vertices at a time, then a vector
 * of triangles. Most small triangles fall between samples and end here. Only the vertices of those
 * that are left go to the arena. */
#pragma once

#include "engine/edges.h"
#include "engine/vertices.h"

enum {
    TRIANGLE_ROOM = BATCH_TRIANGLES + MOST_LANES,

    /* In place of a survivor's tile. */
    SEVERAL_TILES = -1,
    MUST_CLIP = -2
};

struct assembly {
    struct batch batch;
    struct vertices vertices;

    /* A survivor is its three vertices, ten bits each, and then whether it is a back face. */
    int32_t survivors[TRIANGLE_ROOM], tiles[TRIANGLE_ROOM];
    int32_t places[VERTEX_ROOM], used[VERTEX_ROOM];
};

/* Whether a triangle with an unsnapped corner lies wholly outside one plane. */
INLINE mask is_clipped_away(const struct triangle *triangle)
{
    const struct snapped *p = triangle->corners;
    return equal_int(most_of(p[0].x, p[1].x, p[2].x), splat_int(UNSNAPPED)) &
           less_int(splat_int(0), p[0].y & p[1].y & p[2].y);
}

/* Of the triangles whose box holds at most two samples by two, those that cover none of them. */
INLINE mask misses_every_sample(const struct triangle *given, struct area box, mask is_back,
                                mask wanted)
{
    wanted &= less_int(maximum_int(box.right - box.left, box.bottom - box.top), splat_int(3));
    if (!any(wanted)) {
        return wanted;
    }
    const struct snapped *p = given->corners;
    struct triangle front = {
        {p[0],
         {choose_int(is_back, p[2].x, p[1].x), choose_int(is_back, p[2].y, p[1].y), p[1].nearness},
         {choose_int(is_back, p[1].x, p[2].x), choose_int(is_back, p[1].y, p[2].y),
          p[2].nearness}}};
    struct small_edges edges = small_edges_of(&front, box.left, box.top);
    integer outside[4] = {splat_int(0), splat_int(0), splat_int(0), splat_int(0)};
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        outside[0] |= edges.values[i];
        outside[1] |= edges.values[i] + edges.right[i];
        outside[2] |= edges.values[i] + edges.down[i];
        outside[3] |= edges.values[i] + edges.right[i] + edges.down[i];
    }
    return wanted & edges.fit &
           less_int(outside[0] & outside[1] & outside[2] & outside[3], splat_int(0));
}

/* Returns how many survive. */
STEP int cull_triangles(struct assembly *assembly, const struct binner *binner)
{
    const struct batch *batch = &assembly->batch;
    const struct view *view = binner->wave->pass->view;
    struct rectangle band = binner->wave->surface->samples;
    struct area within = {splat_int(0), splat_int(band.top), splat_int(band.right),
                          splat_int(band.bottom)};
    real farthest = nearness_of(view, splat(view->far_depth));
    real back_limit = splat(culls(binner->shader, true) ? -FLT_MAX : 0);
    real front_limit = splat(culls(binner->shader, false) ? FLT_MAX : 0);
    int tiles_across = binner->wave->tiles_across;
    int count = 0;
    for (int i = 0; i < batch->triangle_count; i += LANES) {
        integer a = load_int(&batch->corners[0][i]);
        integer b = load_int(&batch->corners[1][i]);
        integer c = load_int(&batch->corners[2][i]);
        struct triangle triangle =
            gather_triangle(assembly->vertices.groups[0][0], 4 * a, 4 * b, 4 * c);
        const struct snapped *p = triangle.corners;
        real area = signed_area(&triangle);
        struct area box = samples_about(&triangle, within);
        mask is_back = less(area, back_limit);
        mask survives =
            (is_back | less(front_limit, area)) & less_int(box.left, box.right) &
            less_int(box.top, box.bottom) &
            less(farthest, maximum(maximum(p[0].nearness, p[1].nearness), p[2].nearness));
        survives &= mask_not(misses_every_sample(&triangle, box, is_back, survives));
        integer crossed = (box.left ^ (box.right - 1)) | (box.top ^ (box.bottom - 1));
        integer tile =
            ((box.top - band.top) >> TILE_SHIFT) * tiles_across + (box.left >> TILE_SHIFT);
        tile = choose_int(less_int(crossed, splat_int(TILE)), tile, splat_int(SEVERAL_TILES));
        mask must_clip = equal_int(least_of(p[0].x, p[1].x, p[2].x), splat_int(UNSNAPPED));
        if (any(must_clip)) {
            survives = (survives | must_clip) & mask_not(is_clipped_away(&triangle)) &
                       less_int(lane_numbers(), splat_int(batch->triangle_count - i));
            is_back &= mask_not(must_clip);
            tile = choose_int(must_clip, splat_int(MUST_CLIP), tile);
        }
        integer packed = a | choose_int(is_back, c << 10 | b << 20 | 1 << 30, b << 10 | c << 20);
        store_chosen(assembly->tiles + count, tile, survives);
        count += store_chosen(assembly->survivors + count, packed, survives);
    }
    return count;
}

INLINE int corner_of(int32_t survivor, int corner)
{
    return survivor >> 10 * corner & 1023;
}

/* Copies the survivors' vertices to the arena, and notes the place of each. Returns the label's. */
STEP uint32_t keep_vertices(struct assembly *assembly, struct binner *binner, int survivors)
{
    int32_t *places = assembly->places;
    memset(places, 0, (size_t)whole_vectors(assembly->batch.vertex_count) * sizeof *places);
    for (int i = 0; i < survivors; i++) {
        int32_t survivor = assembly->survivors[i];
        places[corner_of(survivor, 0)] = places[corner_of(survivor, 1)] =
            places[corner_of(survivor, 2)] = 1;
    }
    const struct light light = binner->wave->pass->environment->light;
    const unsigned needs = binner->shader->needs;
    int count = 0;
    for (int i = 0; i < assembly->batch.vertex_count; i += LANES) {
        mask is_used = less_int(splat_int(0), load_int(places + i));
        if (any(is_used)) {
            dress_vector(&assembly->vertices, &assembly->batch, &light, needs, i / LANES);
            count += store_chosen(assembly->used + count, lane_numbers() + i, is_used);
        }
    }
    uint32_t label = take_labelled(binner, (size_t)count);
    uint32_t size = words_before(needs, GROUPS);
    uint32_t *arena = binner->wave->arena;
    uint32_t place = label + LABEL_WORDS;
    for (int i = 0; label && i < count; i++, place += size) {
        int vertex = assembly->used[i];
        places[vertex] = (int32_t)place;
#pragma GCC unroll 5
        for (int group = 0; group < GROUPS; group++) {
            if (stores_group(needs, group)) {
                memcpy(arena + place + words_before(needs, group),
                       assembly->vertices.groups[group][vertex], 16);
            }
        }
    }
    return label;
}

STEP void bin_survivors(const struct assembly *assembly, struct binner *binner, int survivors,
                        uint32_t label)
{
    struct bin *bins = binner->worker->bins;
    for (int i = 0; i < survivors; i++) {
        int32_t survivor = assembly->survivors[i];
        int a = corner_of(survivor, 0), b = corner_of(survivor, 1), c = corner_of(survivor, 2);
        struct entry entry = {{(uint32_t)assembly->places[a], (uint32_t)assembly->places[b],
                               (uint32_t)assembly->places[c]},
                              label + (uint32_t)(survivor >> 30)};
        if (assembly->tiles[i] >= 0) {
            push_entry(binner, bins + assembly->tiles[i], entry);
        } else if (assembly->tiles[i] == SEVERAL_TILES) {
            bin_widely(binner, entry);
        } else {
            struct split_vertex corners[3];
            copy_corners(&assembly->batch, a, b, c, corners);
            clip_and_bin(binner, corners);
        }
    }
    binner->worker->triangles_set_up += (uint64_t)survivors;
}

/* Empties the batch, but leaves its vertices' values as they are. */
static void assemble(struct assembly *assembly, struct binner *binner)
{
    struct batch *batch = &assembly->batch;
    if (batch->triangle_count > 0 && !binner->is_full) {
        /* The last vector is filled out with triangles of no area. */
        for (int corner = 0; corner < 3; corner++) {
            store_int(&batch->corners[corner][batch->triangle_count], splat_int(0));
        }
        transform_vertices(&assembly->vertices, batch, binner->wave->pass, binner->shader);
        int survivors = cull_triangles(assembly, binner);
        uint32_t label = survivors ? keep_vertices(assembly, binner, survivors) : 0;
        if (label) {
            bin_survivors(assembly, binner, survivors, label);
        }
    }
    batch->vertex_count = batch->triangle_count = 0;
}
