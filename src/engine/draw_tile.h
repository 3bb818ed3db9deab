/* Drawing one tile. Opaque triangles only leave their numbers, and each sample that one of them
 * still owns at the end is shaded once. */
#pragma once

#include "engine/raster.h"

/* Appends a run's triangles to the tile's order, and returns the new length. */
static int list_run(struct tile *tile, const struct run *run, int count)
{
    for (int number = run->first; number < run[1].first; number += LANES) {
        store_int(tile->order + count + (number - run->first), lane_numbers() + number);
    }
    return count + run[1].first - run->first;
}

/* A masked sample costs a texture read even if it is covered later, so the nearest go first. */
static int list_nearest_first(struct tile *tile, const struct run *run)
{
    size_t count = (size_t)(run[1].first - run->first);
    for (size_t i = 0; i < count; i++) {
        uint32_t number = (uint32_t)run->first + (uint32_t)i;
        float nearness = 0;
        memcpy(&nearness, tile->wave->arena + tile->list.entries[number].corners[0] + 2,
               sizeof nearness);
        tile->by_depth[i] = (struct ranked){key_of_float(-nearness), number};
    }
    sort_ranked(tile->by_depth, tile->by_depth + count, count);
    for (size_t i = 0; i < count; i++) {
        tile->order[i] = (int32_t)tile->by_depth[i].index;
    }
    return (int)count;
}

INLINE mask is_in_run(const struct run *run, integer numbers)
{
    return less_int(splat_int(run->first - 1), numbers) &
           less_int(numbers, splat_int(run[1].first));
}

/* Gives each run a list of the vectors in which it owns a sample. */
static void find_showings(struct tile *tile)
{
    int32_t count = 0;
    for (int at = TILE_SAMPLES - LANES; at >= 0; at -= LANES) {
        integer owners = load_int(tile->owners + at);
        for (unsigned left = mask_bits(less_int(splat_int(0), owners)); left;) {
            uint32_t tag = tile->list.entries[tile->owners[at + __builtin_ctz(left)]].tag;
            struct run *run = &tile->list.runs[tag / 2];
            tile->showings[++count] = (struct showing){at, run->shown_in};
            run->shown_in = count;
            left &= ~mask_bits(is_in_run(run, owners));
        }
    }
}

static void shade_owners(struct tile *tile, const struct run *run)
{
    struct queue *queue = &tile->queue;
    queue_for(tile, run->shader);
    int queued = queue->count;
    for (int32_t next = run->shown_in; next; next = tile->showings[next].next) {
        int at = tile->showings[next].sample;
        integer owners = load_int(tile->owners + at);
        queued += store_chosen(queue->keys + queued, owners * TILE_SAMPLES + lane_numbers() + at,
                               is_in_run(run, owners));
        if (queued >= QUEUE) {
            queue->count = queued;
            shade_queue(tile);
            queued = 0;
        }
    }
    queue->count = queued;
}

static void draw_list(struct tile *tile)
{
    const struct run *runs = tile->list.runs;
    const struct run *end = runs + tile->list.run_count;
    bool is_shadow = tile->wave->pass->is_shadow;
    int opaque = 0;
    for (const struct run *run = runs; run < end; run++) {
        opaque = run->shader->blend == CB_BLEND_OPAQUE ? list_run(tile, run, opaque) : opaque;
    }
    if (!is_shadow || opaque < tile->list.count) {
        memset(tile->owners, 0, sizeof tile->owners);
    }
    (is_shadow ? rasterize_casters : rasterize_opaque)(tile, opaque);
    for (const struct run *run = runs; run < end; run++) {
        if (run->shader->blend == CB_BLEND_MASK) {
            queue_for(tile, run->shader);
            rasterize_masked(tile, list_nearest_first(tile, run));
        }
    }
    queue_for(tile, NULL);
    if (opaque > 0 && !is_shadow) {
        find_showings(tile);
    }
    for (const struct run *run = runs; run < end; run++) {
        if (run->shader->blend == CB_BLEND_OPAQUE && run->shown_in) {
            shade_owners(tile, run);
        } else if (run->shader->blend == CB_BLEND_ALPHA) {
            queue_for(tile, run->shader);
            rasterize_blended(tile, list_run(tile, run, 0));
        }
    }
    queue_for(tile, NULL);
}

/* Copies a layer between the tile's strips and the surface's rows. */
INLINE void copy_layer(const struct tile *tile, void *layer, void *band, size_t stride,
                       bool outward)
{
    struct rectangle own = tile->samples;
    size_t width = (size_t)(own.right - own.left);
    char *row = (char *)band + (size_t)(own.top - tile->wave->surface->samples.top) * stride +
                4 * (size_t)own.left;
    for (int y = 0; y < own.bottom - own.top; y++, row += stride) {
        uint32_t *strips = (uint32_t *)layer + sample_at(0, y);
        size_t x = 0;
#pragma GCC unroll 4
        for (; x + STRIP <= width; x += STRIP) {
            memcpy(outward ? (void *)(row + 4 * x) : strips + x * TILE,
                   outward ? (void *)(strips + x * TILE) : row + 4 * x, 4 * (size_t)STRIP);
        }
        if (x < width) {
            memcpy(outward ? (void *)(row + 4 * x) : strips + x * TILE,
                   outward ? (void *)(strips + x * TILE) : row + 4 * x, 4 * (width - x));
        }
    }
}

INLINE void copy_layers(struct tile *tile, bool with_nearness, bool outward)
{
    const struct surface *surface = tile->wave->surface;
    size_t stride = 4 * (size_t)surface->samples.right;
    if (with_nearness) {
        copy_layer(tile, tile->nearness, surface->nearness, stride, outward);
    }
    if (surface->colors) {
        copy_layer(tile, tile->colors, surface->colors, surface->color_stride, outward);
    }
    if (surface->draws) {
        copy_layer(tile, tile->draws, surface->draws, stride, outward);
    }
}

static void clear_tile(struct tile *tile, bool with_nearness)
{
    const struct pass *pass = tile->wave->pass;
    real farthest = nearness_of(pass->view, splat(pass->view->far_depth));
    for (int at = 0; with_nearness && at < TILE_SAMPLES; at += LANES) {
        store(tile->nearness + at, farthest);
    }
    for (int at = 0; tile->wave->surface->colors && at < STRIP_SAMPLES; at += LANES) {
        word background =
            background_at(pass->environment, row_of(lane_numbers() + at) + tile->samples.top);
#pragma GCC unroll 16
        for (int strip = 0; strip < TILE_SAMPLES; strip += STRIP_SAMPLES) {
            memcpy(tile->colors + strip + at, &background, sizeof background);
        }
    }
    if (tile->wave->surface->draws) {
        memset(tile->draws, -1, sizeof tile->draws);
    }
}

static void draw_tile(const struct wave *wave, struct worker *worker, int index)
{
    struct tile *tile = worker->tile;
    struct bin_reader reader;
    open_bins(&reader, wave, index);
    bool has_triangles = read_bins(&reader, &tile->list);
    bool is_started = wave->tile_is_started[index];
    if (!has_triangles && (is_started || !wave->is_last)) {
        return;
    }
    struct rectangle band = wave->surface->samples;
    int left = index % wave->tiles_across * TILE;
    int top = band.top + index / wave->tiles_across * TILE;
    tile->samples = (struct rectangle){left, top, lesser(left + TILE, band.right),
                                       lesser(top + TILE, band.bottom)};
    tile->wave = wave;
    tile->worker = worker;
    tile->queue.count = 0;
    bool keeps_nearness = wave->surface->keeps_nearness || !wave->is_last;
    if (is_started) {
        copy_layers(tile, true, false);
    } else {
        clear_tile(tile, has_triangles || keeps_nearness);
    }
    for (; has_triangles; has_triangles = read_bins(&reader, &tile->list)) {
        draw_list(tile);
    }
    copy_layers(tile, keeps_nearness, true);
    wave->tile_is_started[index] = true;
}
