/* Shading a queue of samples. Each step is a short loop over the whole queue, which keeps its
 * values in registers and lets the CPU overlap one vector's waits with the next one's work. */
#pragma once

#include "engine/assemble.h"
#include "engine/tile.h"
#include "pipeline/shade.h"

enum { QUEUE_VECTORS = QUEUE_ROOM / LANES };

/* What one step hands to the next, for one vector. */
struct fragments {
    real at[SLOTS];
    real depth, facing;
    integer level;
    word color;
    mask shows;
};

struct corner_places {
    struct spilled of[3];
};

INLINE void load_group(struct varying *to, const uint32_t *base, const struct corner_places *places,
                       int slots)
{
    struct quad a = gather_spilled(base, places->of[0].at);
    struct quad b = gather_spilled(base, places->of[1].at);
    struct quad c = gather_spilled(base, places->of[2].at);
#pragma GCC unroll 4
    for (int i = 0; i < slots; i++) {
        to[i] = varying_of(from_bits(a.at[i]), from_bits(b.at[i]), from_bits(c.at[i]));
    }
}

INLINE void load_triangles(const struct tile *tile, const struct view *view, unsigned needs,
                           integer numbers, struct loaded *loaded)
{
    const uint32_t *arena = tile->wave->arena;
    struct quad entry = gather_quad(tile->list.entries, numbers * ENTRY_WORDS);
    struct corner_places places;
    spill(&places.of[0], (integer)entry.at[0]);
    spill(&places.of[1], (integer)entry.at[1]);
    spill(&places.of[2], (integer)entry.at[2]);
    struct quad a = gather_spilled(arena, places.of[0].at);
    struct quad b = gather_spilled(arena, places.of[1].at);
    struct quad c = gather_spilled(arena, places.of[2].at);
    struct triangle triangle = {{snapped_of(a), snapped_of(b), snapped_of(c)}};
    loaded->numbers = numbers;
    loaded->x = sample_center(splat_int(tile->samples.left)) - triangle.corners[0].x;
    loaded->y = sample_center(splat_int(tile->samples.top)) - triangle.corners[0].y;
    loaded->interpolator = interpolator_of(view, &triangle);
    loaded->facing = from_bits(entry.at[3] << 31);
    loaded->varyings[UV] =
        varying_of(from_bits(a.at[UV]), from_bits(b.at[UV]), from_bits(c.at[UV]));
#pragma GCC unroll 4
    for (int group = 1; group < GROUPS; group++) {
        if (stores_group(needs, group)) {
            load_group(&loaded->varyings[4 * (size_t)group], arena + words_before(needs, group),
                       &places, 4 * group == SHADOW || 4 * group == FLAT ? 3 : 4);
        }
    }
}

INLINE void interpolate_slots(struct fragments *to, const struct loaded *from,
                              struct weights weights, int first, int count)
{
#pragma GCC unroll 4
    for (int slot = first; slot < first + count; slot++) {
        to->at[slot] = interpolate(from->varyings[slot], weights);
    }
}

static void interpolate_queue(struct tile *tile, struct fragments *fragments, int vectors)
{
    const struct view view = *tile->wave->pass->view;
    const struct shader *shader = tile->queue.shader;
    const unsigned needs = shader->needs;
    const cb_texture *mipped =
        shader->sampler.filter == CB_FILTER_TRILINEAR ? shader->sampler.texture : NULL;
    struct loaded *loaded = &tile->loaded;
    for (int i = 0; i < vectors; i++) {
        struct fragments *to = &fragments[i];
        integer keys = load_int(&tile->queue.keys[(size_t)i * LANES]);
        integer numbers = keys >> 2 * TILE_SHIFT;
        if (i == 0 || !all(equal_int(numbers, loaded->numbers))) {
            load_triangles(tile, &view, needs, numbers, loaded);
        }
        struct weights weights = weights_at(&view, &loaded->interpolator,
                                            to_real(loaded->x + column_of(keys) * SUBPIXELS),
                                            to_real(loaded->y + row_of(keys) * SUBPIXELS));
        to->depth = weights.depth;
        if (needs & NEEDS_UV) {
            interpolate_slots(to, loaded, weights, UV, 2);
            to->level =
                mipped ? mip_level(mipped, footprint_squared(&view, mipped, &loaded->interpolator,
                                                             loaded->varyings + UV, weights))
                       : splat_int(0);
        }
        if (needs & NEEDS_NORMAL) {
            interpolate_slots(to, loaded, weights, NORMAL, 3);
            to->facing = loaded->facing;
        }
        if (needs & NEEDS_SHADOW) {
            interpolate_slots(to, loaded, weights, SHADOW, 3);
        }
        if (needs & NEEDS_COLOR) {
            interpolate_slots(to, loaded, weights, COLOR, 4);
        }
        if (needs & NEEDS_FLAT) {
            interpolate_slots(to, loaded, weights, FLAT, 3);
        }
    }
}

static void texture_queue(const struct shader *shader, struct fragments *fragments, int vectors)
{
    const struct sampler sampler = shader->sampler;
    for (struct fragments *each = fragments; each < fragments + vectors; each++) {
        each->color = sample_texture(&sampler, each->at[UV], each->at[UV + 1], each->level);
    }
}

static void color_queue(const struct pass *pass, const struct shader *shader,
                        struct fragments *fragments, int vectors)
{
    const struct light light = pass->environment->light;
    const struct fog fog = pass->environment->fog;
    const unsigned needs = shader->needs;
    for (struct fragments *each = fragments; each < fragments + vectors; each++) {
        const real *at = each->at;
        struct rgba color = {splat(1), splat(1), splat(1), splat(1)};
        if (needs & NEEDS_COLOR) {
            color = (struct rgba){at[COLOR], at[COLOR + 1], at[COLOR + 2], at[COLOR + 3]};
        }
        if (needs & NEEDS_FLAT) {
            color = speckle(pass->view, shader, color, get3(at + FLAT), each->depth);
        }
        color = needs & NEEDS_UV ? tint_texel(color, each->color)
                                 : tint_texel(color, splat_word(WHITE_TEXEL));
        if (needs & NEEDS_NORMAL) {
            real sun = sunlight(&light, get3(at + NORMAL), each->facing);
            if (needs & NEEDS_SHADOW && any(less(splat(0), sun))) {
                sun *= shadow_at(&light, get3(at + SHADOW));
            }
            color = apply_light(&light, color, sun);
        }
        if (shader->is_fogged) {
            color = apply_fog(&fog, color, each->depth);
        }
        each->shows = shows(shader, color.a);
        each->color = pack_color(color);
    }
}

/* The lanes of one vector of the queue, and whether they are neighbours in the tile. */
struct destination {
    const int32_t *keys;
    integer samples;
    int first;
    bool is_row;
};

INLINE struct destination destination_of(const struct queue *queue, int vector)
{
    const int32_t *keys = &queue->keys[(size_t)vector * LANES];
    integer samples = load_int(keys) & (TILE_SAMPLES - 1);
    int first = keys[0] & (TILE_SAMPLES - 1);
    return (struct destination){keys, samples, first,
                                all(equal_int(samples, lane_numbers() + first))};
}

INLINE integer read_layer(const void *layer, const struct destination *from)
{
    return from->is_row ? load_int((const int32_t *)layer + from->first)
                        : (integer)gather_quad(layer, from->samples).at[0];
}

INLINE void write_layer(void *layer, const struct destination *to, integer values, mask chosen)
{
    int32_t *words = layer;
    if (to->is_row) {
        store_int(words + to->first, choose_int(chosen, values, load_int(words + to->first)));
        return;
    }

    /* Lanes that are not chosen go to a spare word past the layer's end. */
    struct spilled places;
    struct spilled spilled;
    spill(&places, choose_int(chosen, to->samples, splat_int(TILE_SAMPLES)));
    spill(&spilled, values);
#pragma GCC unroll 16
    for (int lane = 0; lane < LANES; lane++) {
        words[places.at[lane]] = (int32_t)spilled.at[lane];
    }
}

/* A masked sample was in front when it was queued, but another in the queue may have passed it. */
INLINE mask claim_samples(struct tile *tile, const struct destination *to, int vector, mask chosen)
{
    integer numbers = load_int(to->keys) >> 2 * TILE_SHIFT;
    integer nearness = load_int(&tile->queue.nearness[(size_t)vector * LANES]);
    chosen &=
        is_in_front(from_bits((word)nearness), numbers,
                    from_bits((word)read_layer(tile->nearness, to)), read_layer(tile->owners, to));
    write_layer(tile->nearness, to, nearness, chosen);
    write_layer(tile->owners, to, numbers, chosen);
    return chosen;
}

INLINE void write_samples(struct tile *tile, const struct destination *to, int vector, word color,
                          mask chosen)
{
    const struct shader *shader = tile->queue.shader;
    const struct wave *wave = tile->wave;
    if (shader->blend == CB_BLEND_MASK) {
        chosen = claim_samples(tile, to, vector, chosen);
    }
    color = shader->blend == CB_BLEND_ALPHA ? blend_over(color, (word)read_layer(tile->colors, to),
                                                         wave->pass->environment->is_translucent)
                                            : color | OPAQUE;
    write_layer(tile->colors, to, (integer)color, chosen);
    if (wave->surface->draws) {
        write_layer(tile->draws, to, splat_int(shader->draw), chosen);
    }
}

/* Two triangles may have queued the same sample, so a vector is written a triangle at a time unless
 * its samples are known to differ. Returns whether anything showed. */
static bool write_queue(struct tile *tile, const struct fragments *fragments, int vectors)
{
    bool any_showed = false;
    bool is_opaque = tile->queue.shader->blend == CB_BLEND_OPAQUE;
    for (int i = 0; i < vectors; i++) {
        struct destination to = destination_of(&tile->queue, i);
        mask left = fragments[i].shows;
        any_showed |= any(left);
        while (any(left)) {
            integer number = splat_int(to.keys[__builtin_ctz(mask_bits(left))] >> 2 * TILE_SHIFT);
            mask now = is_opaque || to.is_row
                           ? left
                           : left & equal_int(load_int(to.keys) >> 2 * TILE_SHIFT, number);
            write_samples(tile, &to, i, fragments[i].color, now);
            left &= mask_not(now);
        }
    }
    return any_showed;
}

static void shade_queue(struct tile *tile)
{
    struct queue *queue = &tile->queue;
    if (queue->count == 0) {
        return;
    }

    /* The last vector is filled out with its last sample again, which then gets the same value. */
    store_int(queue->keys + queue->count, splat_int(queue->keys[queue->count - 1]));
    store_int(queue->nearness + queue->count, splat_int(queue->nearness[queue->count - 1]));
    int vectors = (queue->count + LANES - 1) / LANES;
    const struct shader *shader = queue->shader;
    struct fragments fragments[QUEUE_VECTORS];
    interpolate_queue(tile, fragments, vectors);
    if (shader->needs & NEEDS_UV) {
        texture_queue(shader, fragments, vectors);
    }
    if (shader->needs != NEEDS_UV || shader->is_fogged) {
        color_queue(tile->wave->pass, shader, fragments, vectors);
    } else {
        for (int i = 0; i < vectors; i++) {
            fragments[i].shows = shows(shader, channel_of(fragments[i].color, 3));
        }
    }
    if (write_queue(tile, fragments, vectors)) {
        tile->worker->samples_shaded += (uint64_t)queue->count;
    }
    queue->count = 0;
}

static void queue_for(struct tile *tile, const struct shader *shader)
{
    if (tile->queue.shader != shader) {
        shade_queue(tile);
        tile->queue.shader = shader;
    }
}
