/* Drawing one tile. Opaque triangles only leave their numbers, in a visibility buffer (Burns and
 * Hunt, 2013), and a log of where they won. Each sample is then shaded once, from that log. */
#pragma once

#include "engine/kernel/raster.inc"

/* Appends a run's triangles to the tile's order, and returns the new length. */
static int list_run(struct tile *tile, const struct run *run, int count)
{
    for (int number = run->first; number < run[1].first; number += LANES)
        store_int(tile->order + count + (number - run->first), lane_numbers() + number);
    return count + run[1].first - run->first;
}

/* A masked sample costs a texture read even if it is covered later, so the nearest go first. */
static int list_nearest_first(struct tile *tile, const struct run *run)
{
    size_t count = (size_t)(run[1].first - run->first);
    for (size_t i = 0; i < count; i++) {
        uint32_t number = (uint32_t)run->first + (uint32_t)i;
        tile->by_depth[i] =
            (struct ranked){key_of_float(-tile->list.entries[number].nearest), number};
    }
    sort_ranked(tile->by_depth, tile->by_depth + count, count);
    for (size_t i = 0; i < count; i++)
        tile->order[i] = (int32_t)tile->by_depth[i].index;
    return (int)count;
}

static void draw_list(struct tile *tile)
{
    const struct run *runs = tile->list.runs;
    const struct run *end = runs + tile->list.run_count;
    bool is_shadow = tile->wave->pass->is_shadow;
    int opaque = 0;
    for (const struct run *run = runs; run < end; run++)
        if (run->state->blend == CB_BLEND_OPAQUE)
            opaque = list_run(tile, run, opaque);
    if (!is_shadow || opaque < tile->list.count)
        memset(tile->visibility, 0,
               sizeof(int32_t[TILE_SAMPLES]) * (size_t)subsamples_in(tile->wave->pass->view));
    tile->tally.wins = tile->held_blocks = 0;
    tile->queue.table.lone = 0;
    rasterize(tile, is_shadow ? DEPTH_ONLY : VISIBILITY, opaque);
    close_wins(tile);
    if (is_multisampled(tile) && opaque < tile->list.count)
        fold_subsamples(tile);
    for (const struct run *run = runs; run < end; run++) {
        if (run->state->blend == CB_BLEND_MASK) {
            queue_for(tile, run->state);
            rasterize(tile, ALPHA_TEST, list_nearest_first(tile, run));
        }
    }
    queue_for(tile, NULL);
    const int32_t *win = tile->wins;
    for (const struct run *run = runs; run < end; run++) {
        if (run->state->blend == CB_BLEND_OPAQUE) {
            win = shade_visible(tile, run, win);
        } else if (is_blended(run->state->blend)) {
            queue_for(tile, run->state);
            rasterize(tile, BLEND, list_run(tile, run, 0));
        }
    }
    queue_for(tile, NULL);
}

/* Copies a layer between the tile's strips and the band's rows. Whole cache lines of a finished
 * picture are streamed, which saves reading what they held. */
LOOP void copy_layer(struct tile *tile, enum layer layer, bool outward)
{
    struct rectangle own = tile->samples;
    size_t width = (size_t)(own.right - own.left);
    size_t stride = tile->wave->band->layers[layer].stride;
    char *row = band_sample(tile->wave->band, layer, own.left, own.top);
    bool streams = outward && width == TILE && ((uintptr_t)row | stride) % 64 == 0;
    for (int y = 0; y < own.bottom - own.top; y++, row += stride) {
        uint32_t *strips = tile->layers[layer] + sample_at(0, y);
        if (streams) {
#pragma GCC unroll 16
            for (size_t x = 0; x < TILE; x += STRIP)
                stream_quad(row + 4 * x, strips + x * TILE);
            continue;
        }
        for (size_t x = 0; x < width; x += STRIP) {
            void *to = outward ? (void *)(row + 4 * x) : strips + x * TILE;
            const void *from = outward ? (void *)(strips + x * TILE) : row + 4 * x;
            if (x + STRIP <= width)
                memcpy(to, from, 4 * (size_t)STRIP);
            else
                memcpy(to, from, 4 * (width - x));
        }
    }
    finish_streaming();
}

INLINE bool is_in_use(const struct tile *tile, enum layer layer, bool with_nearness)
{
    return layer == LAYER_NEARNESS ? with_nearness : has_layer(tile, layer);
}

INLINE void copy_layers(struct tile *tile, bool with_nearness, bool outward)
{
    for (enum layer layer = 0; layer < LAYERS; layer++)
        if (is_in_use(tile, layer, with_nearness))
            copy_layer(tile, layer, outward);
}

/* Where a row is all alike, the first strip serves for the rest. */
INLINE void clear_layer(struct tile *tile, enum layer layer)
{
    const struct pass *pass = tile->wave->pass;
    bool varies = varies_along_rows(layer, pass);
    for (int at = 0; at < (varies ? TILE_SAMPLES : STRIP_SAMPLES); at += LANES) {
        integer samples = lane_numbers() + at;
        integer value = (integer)clear_value(layer, pass, column_of(samples) + tile->samples.left,
                                             row_of(samples) + tile->samples.top);
        store_int(tile->layers[layer] + at, value);
        if (!varies) {
            UNROLLED for (int strip = STRIP_SAMPLES; strip < TILE_SAMPLES; strip += STRIP_SAMPLES)
                store_int(tile->layers[layer] + strip + at, value);
        }
    }
}

LOOP void clear_tile(struct tile *tile, bool with_nearness)
{
    UNROLLED for (int layer = 0; layer < LAYERS; layer++)
    {
        if (!is_in_use(tile, (enum layer)layer, with_nearness))
            continue;
        if (is_cleared((enum layer)layer, tile->wave->pass))
            clear_layer(tile, (enum layer)layer);
        else
            copy_layer(tile, (enum layer)layer, false);
    }
}

/* Patches and blocks reach past the edge of the band. Nothing passes the depth test there. */
LOOP void fence_off(struct tile *tile)
{
    const integer width = splat_int(tile->samples.right - tile->samples.left);
    const integer height = splat_int(tile->samples.bottom - tile->samples.top);
    const int count = subsamples_in(tile->wave->pass->view);
    float *depths = depths_of(tile, count > 1);
    for (int at = 0; at < TILE_SAMPLES; at += LANES) {
        const integer samples = lane_numbers() + at;
        const mask is_past =
            mask_not(less_int(column_of(samples), width) & less_int(row_of(samples), height));
        for (int i = 0; i < count; i++)
            write_layer(depths, subsample_at((size_t)at, i, count),
                        (integer)bits_of(splat(FLT_MAX)), is_past);
    }
}

static void draw_lists(struct tile *tile, struct bin_reader *reader)
{
    const struct rectangle own = tile->samples;
    if (own.right - own.left < TILE || own.bottom - own.top < TILE)
        fence_off(tile);
    forget_hierarchical_z(tile);
    do
        draw_list(tile);
    while (!is_cancelled(tile->wave->pass->uniforms->cancel) && read_bins(reader, &tile->list));
}

static void draw_plain(struct tile *tile, struct bin_reader *reader, int index, bool has_triangles)
{
    const struct wave *wave = tile->wave;
    bool keeps_nearness = wave->band->keeps_nearness || !wave->is_last;
    if (wave->tiles[index].is_started)
        copy_layers(tile, true, false);
    else
        clear_tile(tile, has_triangles || keeps_nearness);
    if (has_triangles)
        draw_lists(tile, reader);
    copy_layers(tile, keeps_nearness, true);
}

/* Each wave leaves finished pixels, since the next may have nothing for this tile. */
static void draw_multisampled(struct tile *tile, struct bin_reader *reader, int index)
{
    const struct wave *wave = tile->wave;
    struct subsamples *parked = wave->parked;
    if (wave->tiles[index].is_started) {
        copy_layers(tile, false, false);
        tile->subsamples = parked[index];
    } else {
        clear_tile(tile, false);
        clear_subsamples(tile);
    }
    draw_lists(tile, reader);
    if (!wave->is_last)
        parked[index] = tile->subsamples;
    resolve_subsamples(tile);
    copy_layers(tile, false, true);
}

static void draw_tile(const struct wave *wave, struct worker *worker, int index)
{
    struct tile *tile = worker->tile;
    struct bin_reader reader;
    open_bins(&reader, wave, index);
    bool has_triangles = read_bins(&reader, &tile->list);
    bool is_started = wave->tiles[index].is_started;
    if (!has_triangles && (is_started || !wave->is_last || wave->pass->is_overlay))
        return;
    struct rectangle band = wave->band->samples;
    int left = band.left + index % wave->tiles_across * TILE;
    int top = band.top + index / wave->tiles_across * TILE;
    tile->samples = (struct rectangle){left, top, lesser(left + TILE, band.right),
                                       lesser(top + TILE, band.bottom)};
    tile->wave = wave;
    tile->worker = worker;
    tile->queue.state = NULL;
    tile->queue.padding = 0;
    tile->tally = (struct tally){0};
    if (has_triangles && is_multisampled(tile))
        draw_multisampled(tile, &reader, index);
    else
        draw_plain(tile, &reader, index, has_triangles);
    wave->tiles[index].is_started = true;
    if (!wave->is_last)
        record_farthest(tile, &wave->tiles[index]);
}
