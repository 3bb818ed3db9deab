#include "engine/bins.h"

#include "pipeline/clip.h"
#include "pipeline/cover.h"

uint32_t take_labelled(struct binner *binner, size_t vertices)
{
    struct wave *wave = binner->wave;
    uint32_t place =
        arena_take(wave, LABEL_WORDS + vertices * words_before(binner->shader->needs, GROUPS));
    binner->is_full = binner->is_full || place == 0;
    if (place) {
        struct label label = {binner->job, (uint32_t)(binner->shader - wave->plan->shaders.items)};
        memcpy(wave->arena + place, &label, sizeof label);
    }
    return place;
}

bool extend_bin(struct binner *binner, struct bin *bin)
{
    struct worker *worker = binner->worker;
    if (worker->next_block == worker->blocks_end) {
        uint32_t place = arena_take(binner->wave, (size_t)BLOCKS_AT_ONCE * BLOCK_WORDS);
        if (place == 0) {
            binner->is_full = true;
            return false;
        }
        worker->next_block = place;
        worker->blocks_end = place + BLOCKS_AT_ONCE * BLOCK_WORDS;
    }
    uint32_t first_entry = worker->next_block + ENTRY_WORDS;
    *(bin->end ? &binner->wave->arena[bin->end - BLOCK_WORDS] : &bin->first) = first_entry;
    bin->end = first_entry;
    worker->next_block += BLOCK_WORDS;
    prefetch_words(binner->wave->arena + worker->next_block,
                   worker->blocks_end > worker->next_block ? BLOCK_WORDS : 0);
    return true;
}

static struct triangle stored_triangle(const uint32_t *arena, struct entry entry)
{
    struct triangle triangle;
    for (int i = 0; i < 3; i++) {
        memcpy(&triangle.corners[i], arena + entry.corners[i], sizeof triangle.corners[i]);
    }
    return triangle;
}

/* A tile is missed if even its best corner lies outside some edge. */
static bool may_touch(const struct triangle *triangle, int left, int top)
{
    for (int i = 0; i < 3; i++) {
        struct edge edge = edge_between(triangle->corners[i], triangle->corners[(i + 1) % 3]);
        int x = sample_center(edge.dy > 0 ? left + TILE - 1 : left);
        int y = sample_center(edge.dx < 0 ? top + TILE - 1 : top);
        if (edge_function(x - edge.x, y - edge.y, edge.dx, edge.dy) < 0) {
            return false;
        }
    }
    return true;
}

void bin_widely(struct binner *binner, struct entry entry)
{
    const struct wave *wave = binner->wave;
    struct rectangle band = wave->surface->samples;
    struct triangle triangle = stored_triangle(wave->arena, entry);
    struct area box = samples_about(&triangle, (struct area){0, band.top, band.right, band.bottom});
    if (box.left >= box.right || box.top >= box.bottom) {
        return;
    }
    bool is_small = box.right - box.left <= TILE / 2 || box.bottom - box.top <= TILE / 2;
    for (int top = box.top & -TILE; top < box.bottom; top += TILE) {
        struct bin *row =
            binner->worker->bins + (ptrdiff_t)((top - band.top) / TILE) * wave->tiles_across;
        for (int left = box.left & -TILE; left < box.right; left += TILE) {
            if (is_small || may_touch(&triangle, left, top)) {
                push_entry(binner, row + left / TILE, entry);
            }
        }
    }
}

static void store_corner(uint32_t *to, const struct view *view, unsigned needs,
                         struct vertex vertex)
{
    struct snapped snapped = snap(view, project(view, get3(vertex.at + SEEN)));
    for (int group = 0; group < GROUPS; group++) {
        if (stores_group(needs, group)) {
            memcpy(to + words_before(needs, group), &vertex.at[4 * (size_t)group],
                   4 * sizeof(float));
        }
    }
    memcpy(to, &snapped, sizeof snapped);
}

void clip_and_bin(struct binner *binner, const struct split_vertex corners[3])
{
    const struct pass *pass = binner->wave->pass;
    const struct shader *shader = binner->shader;
    struct polygon polygon;
    for (polygon.count = 0; polygon.count < 3; polygon.count++) {
        struct flat_vertex flat;
        memcpy(flat.at, corners[polygon.count].at, sizeof flat.at);
        struct pose bent = bend_pose(bend_in(pass, shader), pose_of(&flat), true);
        polygon.corners[polygon.count] =
            dress_vertex(&pass->environment->light, shader->needs, &flat, bent,
                         to_view(pass->view, bent.position));
    }
    clip_polygon(pass->view, &polygon);
    uint32_t label = polygon.count >= 3 ? take_labelled(binner, (size_t)polygon.count) : 0;
    uint32_t size = words_before(shader->needs, GROUPS);
    uint32_t first = label + LABEL_WORDS;
    for (uint32_t i = 0; label && i < (uint32_t)polygon.count; i++) {
        uint32_t place = first + i * size;
        store_corner(binner->wave->arena + place, pass->view, shader->needs, polygon.corners[i]);
        if (i < 2) {
            continue;
        }
        struct entry entry = {{first, place - size, place}, label};
        struct triangle triangle = stored_triangle(binner->wave->arena, entry);
        float area = signed_area(&triangle);
        if (area != 0 && !culls(shader, area < 0)) {
            bin_widely(binner,
                       area < 0 ? (struct entry){{first, place, place - size}, label + 1} : entry);
        }
    }
}

void open_bins(struct bin_reader *reader, const struct wave *wave, int tile)
{
    reader->wave = wave;
    reader->count = 0;
    for (int i = 0; i < wave->worker_count; i++) {
        struct bin bin = wave->workers[i].bins[tile];
        if (bin.end) {
            reader->left[reader->count++] = bin;
        }
    }
}

/* Of the bin's next entry. */
static struct label label_of(const uint32_t *arena, struct bin bin)
{
    struct label label;
    memcpy(&label, arena + (arena[bin.first + 3] & ~1U), sizeof label);
    return label;
}

/* `at` is the first entry of a block. */
static void prefetch_next_block(const uint32_t *arena, uint32_t at, uint32_t end)
{
    if (end - at > BLOCK_WORDS) {
        prefetch_words(arena + arena[at - ENTRY_WORDS] - ENTRY_WORDS, BLOCK_WORDS);
    }
}

/* Copies the entries of one batch, or as many as fit. */
static void read_batch(const uint32_t *arena, struct bin *bin, struct tile_list *list)
{
    uint32_t at = bin->first;
    uint32_t end = bin->end;
    uint32_t label = arena[at + 3] & ~1U;
    uint32_t change = 2 * (uint32_t)(list->run_count - 1) - label;
    struct entry *to = &list->entries[list->count + 1];
    while (at != end && (arena[at + 3] & ~1U) == label && to <= &list->entries[TILE_TRIANGLES]) {
        memcpy(to, arena + at, sizeof *to);
        for (int i = 0; i < 3; i++) {
            __builtin_prefetch(arena + to->corners[i], 0, 2);
        }
        to++->tag = arena[at + 3] + change;
        at += ENTRY_WORDS;
        if (at % BLOCK_WORDS == 0 && at != end) {
            at = arena[at - BLOCK_WORDS];
            prefetch_next_block(arena, at, end);
        }
    }
    bin->first = at;
    list->count = (int)(to - list->entries) - 1;
}

bool read_bins(struct bin_reader *reader, struct tile_list *list)
{
    const struct wave *wave = reader->wave;
    list->count = list->run_count = 0;
    while (reader->count > 0 && list->count < TILE_TRIANGLES) {
        struct bin *earliest = reader->left;
        struct label label = label_of(wave->arena, *earliest);
        for (int i = 1; i < reader->count; i++) {
            struct label other = label_of(wave->arena, reader->left[i]);
            if (other.job < label.job) {
                label = other;
                earliest = &reader->left[i];
            }
        }
        if (label.job >= wave->end_job) {
            break;
        }
        const struct shader *shader = &wave->plan->shaders.items[label.shader];
        if (list->run_count == 0 || list->runs[list->run_count - 1].shader != shader) {
            list->runs[list->run_count++] = (struct run){shader, list->count + 1, 0};
        }
        read_batch(wave->arena, earliest, list);
        if (earliest->first == earliest->end) {
            *earliest = reader->left[--reader->count];
        }
    }
    list->runs[list->run_count].first = list->count + 1;
    return list->count > 0;
}
