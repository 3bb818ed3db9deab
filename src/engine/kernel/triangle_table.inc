/* The triangles of the samples in the queue, set up for interpolation.
 *
 * A triangle's samples are neighbours in the queue. So its triangles can be listed, and set up a
 * vector at a time, into a table with a column for each number. A vector of samples then finds its
 * own side by side there. */
#pragma once

#include "engine/kernel/tile.inc"

/* Lists a key of each triangle, and the owners of each vector. Returns how many triangles. */
INLINE size_t list_triangles(const struct queue *queue, int vectors, int32_t *listed,
                             struct owners *owners)
{
    const int32_t *keys = queue->keys;
    size_t count = 0;
    for (int i = 0; i < vectors; i++, keys += LANES) {
        const integer own = load_int(keys);
        const mask ends = less_int(splat_int(TILE_SAMPLES - 1), own ^ load_int(keys + 1));
        owners[i] = (struct owners){count, mask_bits(ends) % (1U << (LANES - 1))};
        count += (size_t)store_chosen(listed + count, own, ends);
    }
    store_int(listed + count, splat_int(*keys));
    return count + 1;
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

LOOP void set_up_table(struct tile *tile, const int32_t *keys, size_t count)
{
    const struct view view = {.is_perspective = tile->wave->pass->view->is_perspective,
                              .is_multisampled = is_multisampled(tile)};
    const int quads = vertex_quads(tile->queue.state->needs);
    struct triangle_table *table = &tile->queue.table;
    for (size_t at = 0; at < count; at += LANES) {
        struct quad entries =
            gather_quad(tile->list.entries, triangles_in(load_int(keys + at)) * ENTRY_WORDS);
        struct spilled places[3];
        UNROLLED for (int i = 0; i < 3; i++) spill(&places[i], place_in(entries, i));
        store(table->facing + at, from_bits(entries.at[3] << 31));
        UNROLLED for (int quad = 0; quad < MOST_VERTEX_QUADS; quad++)
        {
            if (quad > 0 && quad >= quads)
                break;
            struct quad p[3];
            UNROLLED for (int i = 0; i < 3; i++) p[i] =
                gather_spilled(tile->wave->arena + 4 * (size_t)quad, places[i].at);
            set_up_varyings(p, quad, table, at);
            if (quad == 0) {
                struct triangle triangle = {{snapped_of(p[0]), snapped_of(p[1]), snapped_of(p[2])}};
                set_up_positions(tile, &view, &triangle, table, at);
            }
        }
    }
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
