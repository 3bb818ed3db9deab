/* The triangles of the samples in the queue, set up for interpolation.
 *
 * A triangle's samples are neighbours in the queue. So its triangles can be listed, and set up a
 * vector at a time, into a table with a column for each number. A vector of samples then finds its
 * own side by side there. */
#pragma once

#include "engine/kernel/tile.inc"

/* The lanes whose key is of another triangle than the next one's. */
INLINE mask ends_triangle(const int32_t *keys)
{
    return less_int(splat_int(TILE_SAMPLES - 1), load_int(keys) ^ load_int(keys + 1));
}

/* Lists a key of each triangle, and notes where its samples end. The last has the lanes that fill
 * out the last vector. Returns how many there are. */
INLINE size_t list_triangles(struct queue *queue, size_t sources, int vectors, int32_t *listed)
{
    store_int(queue->sources + sources, splat_int(0));
    queue->sources[sources + LANES] = 0;
    queue->starts[sources] = vectors * LANES;
    size_t count = 0;
    for (size_t at = 0; at < sources; at += LANES) {
        const mask ends = ends_triangle(queue->sources + at);
        store_chosen(queue->table.ends + count, load_int(queue->starts + at + 1), ends);
        count += (size_t)store_chosen(listed + count, load_int(queue->sources + at), ends);
    }
    store_int(listed + count, splat_int(*queue->sources));
    return count;
}

INLINE void set_up_positions(const struct tile *tile, const struct view *view,
                             const struct triangle *triangle, struct triangle_table *to, size_t at)
{
    const struct snapped first = triangle->corners[0];
    store_int(to->x + at, sample_center(splat_int(tile->samples.left)) - first.x);
    store_int(to->y + at, sample_center(splat_int(tile->samples.top)) - first.y);
    const struct interpolator interpolator = interpolator_of(view, triangle);
    UNROLLED for (size_t i = 0; i < INTERPOLATOR_WORDS; i++)
        store(to->interpolator[i] + at, ((const real *)&interpolator)[i]);
}

/* From one quad of each corner's vertex. */
INLINE void set_up_varyings(const struct quad corners[3], int quad, struct triangle_table *to,
                            size_t at)
{
    UNROLLED for (int i = quad ? 0 : SNAPPED_WORDS; i < 4; i++)
    {
        struct varying_columns *columns = &to->varyings[4 * quad + i - SNAPPED_WORDS];
        const struct varying varying = varying_of(
            from_bits(corners[0].at[i]), from_bits(corners[1].at[i]), from_bits(corners[2].at[i]));
        store(columns->at + at, varying.at);
        store(columns->to_one + at, varying.to_one);
        store(columns->to_two + at, varying.to_two);
    }
}

/* Sets up the varyings of a vector of triangles, and leaves their positions in `triangle`. */
INLINE void gather_vertices(struct tile *tile, int quads, uint32_t places[3][QUEUE_ROOM], size_t at,
                            struct triangle *triangle)
{
    UNROLLED for (int quad = 0; quad < MOST_VERTEX_QUADS; quad++)
    {
        if (quad > 0 && quad >= quads)
            break;
        struct quad corners[3];
        UNROLLED for (int i = 0; i < 3; i++)
        {
            corners[i] = gather_spilled(tile->wave->arena + 4 * (size_t)quad, places[i] + at);
            if (quad == 0)
                triangle->corners[i] = snapped_of(corners[i]);
        }
        set_up_varyings(corners, quad, &tile->queue.table, at);
    }
}

/* In three loops, for the reason that set_up_round gives. */
LOOP void set_up_table(struct tile *tile, const int32_t *keys, size_t count)
{
    const struct view view = {.is_perspective = tile->wave->pass->view->is_perspective,
                              .is_multisampled = is_multisampled(tile)};
    const int quads = vertex_quads(tile->queue.state->needs);
    struct triangle_table *table = &tile->queue.table;
    uint32_t places[3][QUEUE_ROOM];
    struct triangle triangles[QUEUE_ROOM / LANES];
    for (size_t at = 0; at < count; at += LANES) {
        const struct quad entry = entries_of(tile, triangles_in(load_int(keys + at)));
        UNROLLED for (int i = 0; i < 3; i++) store_int(places[i] + at, corner_places(entry, i));
        store(table->facing + at, from_bits(entry.at[3] << 31));
    }
    for (size_t at = 0; at < count; at += LANES)
        gather_vertices(tile, quads, places, at, &triangles[at / LANES]);
    for (size_t at = 0; at < count; at += LANES)
        set_up_positions(tile, &view, &triangles[at / LANES], table, at);
}

INLINE struct interpolator owned_interpolator(struct owners owners,
                                              const struct triangle_table *table)
{
    struct interpolator interpolator;
    UNROLLED for (size_t i = 0; i < INTERPOLATOR_WORDS; i++)((real *)&interpolator)[i] =
        owned(owners, table->interpolator[i]);
    return interpolator;
}

INLINE struct varying owned_varying(struct owners owners, const struct varying_columns *columns)
{
    return (struct varying){owned(owners, columns->at), owned(owners, columns->to_one),
                            owned(owners, columns->to_two)};
}
