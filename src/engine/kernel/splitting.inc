/* Subdivision in a job's batch: a meshlet's triangles are taken out, and come back whole or in
 * pieces. */
#pragma once

#include "engine/kernel/assemble.inc"
#include "frame/subdivide.h"

enum { LONGEST_LOG = 8 * MOST_MESHLET_TRIANGLES };

struct splitting {
    struct assembly *assembly;
    struct binner *binner;
    int kept_vertices; /* the meshlet's own stay in the batch, however often it fills */
    int32_t filling;   /* counts those times, from 1 */
    int32_t whole_corners[3][MOST_MESHLET_TRIANGLES + MOST_LANES];
    struct piece doubtful[MOST_MESHLET_TRIANGLES];
    int16_t log[LONGEST_LOG]; /* how many are doubtful, which, and then the verdicts */
};

/* A corner's notes: in which filling of the batch it became a vertex, and which one. */
enum { NOTED_FILLING, NOTED_VERTEX };

INLINE struct batch *room_for_triangle(struct splitting *splitting)
{
    struct batch *batch = &splitting->assembly->batch;
    if (batch->vertex_count + 3 > BATCH_VERTICES || batch->triangle_count == BATCH_TRIANGLES) {
        assemble(splitting->assembly, splitting->binner);
        batch->vertex_count = splitting->kept_vertices;
        splitting->filling++;
    }
    return batch;
}

static void append_whole(void *user, int first, int end)
{
    struct splitting *splitting = user;
    while (first < end) {
        struct batch *batch = room_for_triangle(splitting);
        const int count = lesser(end - first, BATCH_TRIANGLES - batch->triangle_count);
        for (int at = 0; at < count; at += LANES) {
            UNROLLED for (int i = 0; i < 3; i++)
                store_int(&batch->corners[i][batch->triangle_count + at],
                          load_int(&splitting->whole_corners[i][first + at]));
        }
        batch->triangle_count += count;
        first += count;
    }
}

static void append_piece(void *user, int triangle, struct corner *const corners[3])
{
    (void)triangle;
    struct splitting *splitting = user;
    struct batch *batch = room_for_triangle(splitting);
    const unsigned attributes = attributes_in(splitting->binner->state->needs);
    UNROLLED for (int i = 0; i < 3; i++)
    {
        int32_t *notes = corners[i]->notes;
        if (notes[NOTED_FILLING] != splitting->filling) {
            int vertex = batch->vertex_count++;
            FOR_EACH_SLOT (slot, attributes)
                batch->values[slot][vertex] = corners[i]->flat.at[slot];
            notes[NOTED_FILLING] = splitting->filling;
            notes[NOTED_VERTEX] = vertex;
        }
        batch->corners[i][batch->triangle_count] = notes[NOTED_VERTEX];
    }
    batch->triangle_count++;
}

/* The curving length of an edge is at most its whole length, which is quicker to find. */
INLINE mask has_long_edge(const struct bend_stack *bends, const vec3 p[3], float safe_squared)
{
    const vec3 edges[] = {subtract(p[1], p[0]), subtract(p[2], p[1]), subtract(p[0], p[2])};
    mask is_long = no_lanes();
    UNROLLED for (int i = 0; i < 3; i++)
    {
        if (!all(less(dot(edges[i], edges[i]), splat(safe_squared))))
            is_long |= mask_not(less(curving_length_squared(bends, edges[i]), splat(safe_squared)));
    }
    return is_long;
}

/* Lists the triangles from `first` on that have an edge which may be too long, and returns how
 * many. The vertex stage's quads are free until the batch is assembled. */
LOOP int find_doubtful(struct splitting *splitting, int first_vertex, int first, float safe_squared)
{
    struct batch *batch = &splitting->assembly->batch;
    const struct bend_stack *bends = &splitting->binner->wave->pass->uniforms->bends;
    uint32_t(*positions)[4] = splitting->assembly->vertices.snapped_quads;
    for (int at = first_vertex; at < batch->vertex_count; at += LANES) {
        vec3 flat = batch_vertex(batch, at, NEEDS_POSITION).position;
        scatter_quad(positions[at], 4,
                     (struct quad){{bits_of(flat.x), bits_of(flat.y), bits_of(flat.z)}});
    }
    int count = 0;
    for (int at = first; at < batch->triangle_count; at += LANES) {
        mask is_real = less_int(lane_numbers(), splat_int(batch->triangle_count - at));
        vec3 p[3];
        UNROLLED for (int i = 0; i < 3; i++) p[i] = vector_in(
            gather_quad(positions, 4 * choose_int(is_real, load_int(&batch->corners[i][at]),
                                                  splat_int(first_vertex))));
        for (unsigned left = mask_bits(is_real & has_long_edge(bends, p, safe_squared)); left;
             left &= left - 1)
            splitting->doubtful[count++] =
                whole_piece(batch, first, at - first + __builtin_ctz(left));
    }
    return count;
}

/* How a meshlet is to be split. */
struct split_settings {
    float safe_squared; /* from safe_length_within */
    int slice, slices;
    bool is_inside, is_in_reach; /* all of it: the frustum, and reach_from_center */
};

/* A log drops no piece, so it will not do where one may be out of reach: see is_in_view. */
INLINE struct split_log open_log(struct splitting *splitting, struct meshlet_name name,
                                 struct split_settings settings)
{
    const struct wave *wave = splitting->binner->wave;
    if (!wave->splits || settings.slices > 1)
        return (struct split_log){0};
    if (wave->pass->is_shadow)
        return (struct split_log){.writing = splitting->log, .end = splitting->log + LONGEST_LOG};
    return (struct split_log){.reading =
                                  settings.is_in_reach ? recall_splits(wave->splits, name) : NULL};
}

/* find_doubtful, by way of the log. */
INLINE int list_doubtful(struct splitting *splitting, const struct meshlet_bounds *meshlet,
                         float safe_squared, struct split_log *log)
{
    const struct batch *batch = &splitting->assembly->batch;
    const int first = batch->triangle_count - meshlet->triangle_count;
    int count;
    if (log->reading) {
        count = *log->reading++;
        for (int i = 0; i < count; i++)
            splitting->doubtful[i] = whole_piece(batch, first, *log->reading++);
        return count;
    }
    count =
        find_doubtful(splitting, batch->vertex_count - meshlet->vertex_count, first, safe_squared);
    if (log->writing) {
        *log->writing++ = (int16_t)count;
        for (int i = 0; i < count; i++)
            *log->writing++ = (int16_t)splitting->doubtful[i].triangle;
    }
    return count;
}

/* Returns whether any of the triangles was replaced. */
INLINE bool replace_triangles(struct splitting *splitting, int triangles, int doubtful,
                              struct split_settings settings, struct split_log *log)
{
    struct binner *binner = splitting->binner;
    struct batch *batch = &splitting->assembly->batch;
    batch->triangle_count -= triangles;
    for (int i = 0; i < 3; i++)
        memcpy(splitting->whole_corners[i], &batch->corners[i][batch->triangle_count],
               (size_t)triangles * sizeof(int32_t));
    splitting->kept_vertices = batch->vertex_count;
    splitting->filling = 1;
    struct splitter splitter = {binner->wave->pass->uniforms,
                                settings.is_inside ? NULL : &binner->wave->frustum,
                                binner->state->needs,
                                append_whole,
                                append_piece,
                                splitting,
                                &binner->is_full,
                                settings.slice,
                                settings.slices,
                                *log,
                                .corners = binner->worker->corners};
    subdivide(&splitter, batch, triangles, splitting->doubtful, doubtful);
    *log = splitter.log;
    return memchr(splitter.is_replaced, true, (size_t)triangles);
}

/* The meshlet is the last in the batch. One in which nothing splits is logged as having no doubtful
 * triangles. */
static void subdivide_meshlet(struct splitting *splitting, struct meshlet_name name,
                              const struct meshlet_bounds *meshlet, struct split_settings settings)
{
    struct split_log log = open_log(splitting, name, settings);
    const int doubtful = list_doubtful(splitting, meshlet, settings.safe_squared, &log);
    const bool has_split =
        (doubtful > 0 || settings.slices > 1) &&
        replace_triangles(splitting, meshlet->triangle_count, doubtful, settings, &log);
    if (log.writing)
        remember_splits(splitting->binner->wave->splits, name,
                        has_split ? splitting->log : &(int16_t){0},
                        has_split ? (size_t)(log.writing - splitting->log) : 1);
}
