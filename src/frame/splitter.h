/* What subdivide.h works with: the pieces of a meshlet's triangles, and their corners. */
#pragma once

#include "frame/batch.h"
#include "frame/edge_splitting.h"

enum {
    MOST_ROUNDS = 24,
    CHUNK = LANES > 1 ? 64 : 1,
    ATTRIBUTE_QUADS = (ATTRIBUTE_SLOTS + 3) / 4,
    MOST_NEW_VECTORS = BATCH_VERTICES / LANES,
    MOST_CORNERS = BATCH_VERTICES + MOST_ROUNDS * 3 * CHUNK + MOST_LANES
};

struct corner {
    union {
        struct plain_vertex flat;
        uint32_t quads[ATTRIBUTE_QUADS][4];
    };
    uint32_t bent_and_distance[4];
    uint32_t limits[2];
    int32_t notes[2]; /* for whoever takes the pieces; a new corner has zeros */
};

enum { CORNER_WORDS = sizeof(struct corner) / 4 };

struct piece {
    uint16_t corners[3];
    uint16_t triangle; /* that it is a piece of */
    bool is_final;
};

_Static_assert(3 * CHUNK <= BATCH_VERTICES, "a round adds no more corners than a batch does");
_Static_assert(MOST_CORNERS <= UINT16_MAX, "a piece has 16 bits for each corner");

/* What a meshlet's tests have found, in their order. One pass can write it for another to read. */
struct split_log {
    const int16_t *reading; /* with this, nothing is bent or tested */
    int16_t *writing, *end; /* NULL if no log is wanted, or it is not whole */
};

struct splitter {
    /* The camera decides what is split, in any pass, and that pass's frustum what is dropped. */
    const struct uniforms *uniforms;
    const struct frustum *frustum; /* NULL if it holds the whole meshlet */
    unsigned needs;

    /* These get, in order, the triangles that are fine as they are, and the pieces of the others.
     */
    void (*keep)(void *user, int first, int end);
    void (*emit)(void *user, int triangle, struct corner *const corners[3]);
    void *user;
    const bool *is_abandoned; /* once it is true, no more is wanted */

    /* Several threads can share a huge triangle, by each taking a slice of what comes out. */
    int slice, slices;
    struct split_log log;

    /* The rest is subdivide's own. The first corners are the batch's vertices, by their numbers. */
    int next_triangle, end_triangle, corner_count;
    bool has_stopped, is_replaced[MOST_MESHLET_TRIANGLES];
    struct corner *corners; /* room for MOST_CORNERS */
};

INLINE bool may_subdivide(const struct pass *pass, const struct render_state *state)
{
    return pass->uniforms->subdivides && bend_in(pass, state)->count > 0;
}

INLINE int quads_needed(unsigned needs)
{
    int last = 0;
    FOR_EACH_SLOT (slot, attributes_in(needs))
        last = slot;
    return last / 4 + 1;
}

INLINE vec3 vector_in(struct quad quad)
{
    return (vec3){from_bits(quad.at[0]), from_bits(quad.at[1]), from_bits(quad.at[2])};
}

LOOP void bend_corners(struct splitter *splitter, const int *firsts, int vectors)
{
    struct surfel points[MOST_NEW_VECTORS];
    for (int i = 0; i < vectors; i++) {
        vec3 flat =
            vector_in(gather_quad(&splitter->corners[firsts[i]], lane_numbers() * CORNER_WORDS));
        points[i] = (struct surfel){flat, flat};
    }
    bend_vertices(points, &splitter->uniforms->bends, false, vectors);
    for (int i = 0; i < vectors; i++) {
        struct corner *to = &splitter->corners[firsts[i]];
        struct edge_end end = edge_end_at(splitter->uniforms,
                                          vector_in(gather_quad(to, lane_numbers() * CORNER_WORDS)),
                                          points[i].position);
        scatter_quad(to->bent_and_distance, CORNER_WORDS,
                     (struct quad){{bits_of(end.bent.x), bits_of(end.bent.y), bits_of(end.bent.z),
                                    bits_of(end.distance)}});
        scatter_quad(to->limits, CORNER_WORDS,
                     (struct quad){{bits_of(end.stretch), bits_of(end.curvature)}});
    }
}

/* For some vectors of corners that have their attributes, given the first of each. */
INLINE void complete_corners(struct splitter *splitter, const int *firsts, int vectors)
{
    if (splitter->log.reading)
        for (int i = 0; i < vectors; i++)
            scatter_quad(splitter->corners[firsts[i]].limits, CORNER_WORDS, (struct quad){0});
    else
        bend_corners(splitter, firsts, vectors);
}

/* Gives the pieces' vertices their corners. Normals are made unit first, so that each end counts
 * alike in a middle's. */
LOOP void add_vertices(struct splitter *splitter, const struct batch *batch,
                       const struct piece *pieces, int count)
{
    bool is_used[BATCH_VERTICES / LANES] = {false};
    for (int i = 0; i < count; i++)
        UNROLLED for (int k = 0; k < 3; k++) is_used[pieces[i].corners[k] / LANES] = true;
    int firsts[MOST_NEW_VECTORS], vectors = 0;
    for (int first = 0; first < batch->vertex_count; first += LANES) {
        if (!is_used[first / LANES])
            continue;
        struct vertex vertex = batch_vertex(batch, first, splitter->needs);
        vertex.normal = normalize(vertex.normal);
        struct quad flat[ATTRIBUTE_QUADS];
        memcpy(flat, &vertex, sizeof flat);
        for (int i = 0; i < quads_needed(splitter->needs); i++)
            scatter_quad(splitter->corners[first].quads[i], CORNER_WORDS, flat[i]);
        firsts[vectors++] = first;
    }
    complete_corners(splitter, firsts, vectors);
}

/* The places of some corners, in words, side by side for each of a few roles. */
struct corner_places {
    uint32_t at[3][3 * CHUNK + MOST_LANES];
    int count;
};

/* Lanes past the end repeat the first. */
INLINE void fill_last_vector(struct corner_places *places, int roles)
{
    for (int role = 0; role < roles; role++)
        store_int(places->at[role] + places->count, splat_int((int32_t)places->at[role][0]));
}

LOOP void add_middles(struct splitter *splitter, struct corner_places *ends)
{
    const int quads = quads_needed(splitter->needs);
    int firsts[MOST_NEW_VECTORS], vectors = 0;
    fill_last_vector(ends, 2);
    for (int at = 0; at < ends->count; at += LANES) {
        int first = firsts[vectors++] = splitter->corner_count + at;
        for (int i = 0; i < quads; i++) {
            struct quad from = gather_spilled(splitter->corners->quads[i], ends->at[0] + at);
            struct quad to = gather_spilled(splitter->corners->quads[i], ends->at[1] + at);
            UNROLLED for (int k = 0; k < 4; k++) to.at[k] =
                bits_of((from_bits(from.at[k]) + from_bits(to.at[k])) / 2.0F);
            scatter_quad(splitter->corners[first].quads[i], CORNER_WORDS, to);
        }
    }
    complete_corners(splitter, firsts, vectors);
    splitter->corner_count += ends->count;
}
