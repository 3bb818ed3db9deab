#include "engine/bins.h"

#include "pipeline/clip.h"

/* Each worker takes up to 256 KiB at once, and so knows where it will write next. What all of them
 * have to spare stays a small share of the arena. Returns 0 if the arena is full. */
static uint32_t take_words(struct binner *binner, struct link *spare, uint32_t words)
{
    if (spare->end - spare->start < words) {
        const struct wave *wave = binner->wave;
        const int share = (int)(wave->arena_words / 64) / wave->worker_count;
        const uint32_t plenty = (uint32_t)lesser(share, 64 << 10);
        const uint32_t size = words > plenty ? words : plenty;
        const uint32_t place = binner->is_full ? 0 : arena_take(binner->wave, size);
        binner->is_full = place == 0;
        if (place == 0)
            return 0;
        *spare = (struct link){place, place + size};
    }
    spare->start += words;
    return spare->start - words;
}

uint32_t take_labelled(struct binner *binner, size_t vertices)
{
    struct wave *wave = binner->wave;
    size_t words = LABEL_WORDS + vertices * 4 * (size_t)vertex_quads(binner->state->needs);
    words = (words + LINE_WORDS - 1) / LINE_WORDS * LINE_WORDS;
    uint32_t place = take_words(binner, &binner->worker->for_vertices, (uint32_t)words);
    if (place) {
        struct label label = {binner->job, (uint32_t)(binner->state - wave->plan->states.items),
                              binner->instance};
        memcpy(wave->arena + place, &label, sizeof label);
    }
    return place;
}

/* Links double in size, so that a nearly empty bin wastes little and a full one is read in long
 * stretches. */
bool extend_bin(struct binner *binner, struct bin *bin)
{
    enum { LARGEST = 8 * LINK_WORDS };
    struct link *spare = &binner->worker->for_links;
    uint32_t *arena = binner->wave->arena;
    const int doubled = 2 * (int)(bin->link.end - bin->link.start);
    const uint32_t words = (uint32_t)(doubled ? lesser(doubled, LARGEST) : LINK_WORDS);
    const uint32_t place = take_words(binner, spare, words);
    if (place == 0)
        return false;
    const struct link link = {place, place + words};
    prefetch_words(arena + spare->start, spare->start < spare->end ? LINK_WORDS : 0);
    if (bin->end)
        memcpy(arena + bin->link.start, &link, sizeof link);
    else
        bin->first = link.start + ENTRY_WORDS;
    bin->end = link.start + ENTRY_WORDS;
    bin->link = link;
    return true;
}

static struct triangle stored_triangle(const uint32_t *arena, struct entry entry)
{
    struct triangle triangle;
    for (int i = 0; i < 3; i++) {
        uint32_t place = CORNER_PLACE(entry.first_two, entry.third_and_box, entry.tag, i);
        memcpy(&triangle.corners[i], arena + place, sizeof triangle.corners[i]);
    }
    return triangle;
}

/* A tile is missed if even its best corner lies outside some edge. */
static bool may_touch(const struct triangle *triangle, const struct wave *wave, int column, int row)
{
    const int left = wave->band->samples.left + column * TILE;
    const int top = wave->band->samples.top + row * TILE, reach = subsample_reach(wave->pass->view);
    UNROLLED for (int i = 0; i < 3; i++)
    {
        struct edge edge = edge_between(triangle->corners[i], triangle->corners[(i + 1) % 3]);
        int x = edge.dy > 0 ? sample_center(left + TILE - 1) + reach : sample_center(left) - reach;
        int y = edge.dx < 0 ? sample_center(top + TILE - 1) + reach : sample_center(top) - reach;
        if (edge_function(x - edge.x, y - edge.y, edge.dx, edge.dy) < 0)
            return false;
    }
    return true;
}

/* packed_box for the rows of a box, as far as they lie in the tile of the first. */
INLINE uint32_t packed_rows(uint32_t first, uint32_t last)
{
    const uint32_t in_tile = first | (STAMPS - 1);
    return first % STAMPS << 16 | ((last < in_tile ? last : in_tile) - first) << 24;
}

/* Without a `triangle`, it goes in every tile of its box. */
INLINE void bin_in_box(struct binner *binner, struct entry entry, struct stamp_box stamps,
                       const struct triangle *triangle)
{
    const struct wave *wave = binner->wave;
    const uint32_t left = stamps.first & 0xffff, right = stamps.last & 0xffff;
    const uint32_t third = entry.third_and_box & 0xffff, bottom = stamps.last >> 16;
    for (uint32_t y = stamps.first >> 16; y <= bottom; y = (y | (STAMPS - 1)) + 1) {
        struct bin *row = binner->worker->bins + y / STAMPS * (size_t)wave->tiles_across;
        for (uint32_t x = left; x <= right; x = (x | (STAMPS - 1)) + 1) {
            entry.third_and_box = third | packed_rows(y, bottom) | packed_rows(x, right) * STAMPS;
            if (!triangle || may_touch(triangle, wave, (int)x / STAMPS, (int)y / STAMPS))
                push_entry(binner, wave->arena, row + x / STAMPS, &entry);
        }
    }
}

void bin_widely(struct binner *binner, struct entry entry, struct stamp_box stamps)
{
    const uint32_t size = stamps.last - stamps.first;
    if ((size & 0xffff) < STAMPS / 2 || size >> 16 < STAMPS / 2) {
        bin_in_box(binner, entry, stamps, NULL);
    } else {
        const struct triangle triangle = stored_triangle(binner->wave->arena, entry);
        bin_in_box(binner, entry, stamps, &triangle);
    }
}

static void bin_clipped(void *user, const struct vertex corners[3])
{
    struct binner *binner = user;
    const struct view *view = binner->wave->pass->view;
    struct rectangle band = binner->wave->band->samples;
    struct triangle triangle;
    for (int i = 0; i < 3; i++)
        triangle.corners[i] =
            move_outline(view, &binner->state->outline, snap(view, project(view, corners[i].seen)));
    struct area box = samples_about(&triangle, subsample_reach(view), splat_area(band));
    float area = signed_area(&triangle);
    bool is_back = area < 0;
    if (area == 0 || culls(binner->state, is_back) || box.left >= box.right ||
        box.top >= box.bottom)
        return;
    uint32_t label = take_labelled(binner, 3);
    if (!label)
        return;
    uint32_t size = 4 * (uint32_t)vertex_quads(binner->state->needs);
    uint32_t places[] = {LABEL_WORDS, LABEL_WORDS + size, LABEL_WORDS + 2 * size};
    for (int i = 0; i < 3; i++) {
        uint32_t words[4 * MOST_VERTEX_QUADS + 3];
        pack_vertex(triangle.corners[i], &corners[i], binner->state->needs, words);
        memcpy(binner->wave->arena + label + places[i], words, size * sizeof *words);
    }
    struct entry entry = {places[0] | places[1 + is_back] << 16, places[2 - is_back],
                          nearest_corner(&triangle), label + is_back};
    bin_widely(binner, entry, (struct stamp_box){first_stamp(box, band), last_stamp(box, band)});
}

void clip_and_bin(struct binner *binner, const struct plain_vertex corners[3])
{
    const struct pass *pass = binner->wave->pass;
    struct vertex vertices[3];
    for (int i = 0; i < 3; i++) {
        vertices[i] = splat_vertex(&corners[i], binner->state->needs);
        const struct bend_stack *bends = bend_in(pass, binner->state);
        struct surfel bent = bend_surfel(bends, surfel_of(&vertices[i])),
                      bitangent = bitangent_of(&vertices[i]);
        if (binner->state->needs & NEEDS_TANGENT)
            bitangent = bend_surfel(bends, bitangent);
        vertices[i].seen = to_view(pass->view, bent.position);
        shade_vertex(&pass->uniforms->sun, binner->state->needs, bent, &bitangent, &vertices[i]);
    }
    clip_triangle(pass->view, vertices, bin_clipped, binner);
}

/* Of the entries that a link holds. */
static uint32_t end_within(const struct bin *bin, struct link link)
{
    return link.end < bin->end ? link.end : bin->end;
}

static struct link next_link(const uint32_t *arena, const struct bin *bin)
{
    struct link next;
    memcpy(&next, arena + bin->link.start, sizeof next);
    return next;
}

/* Each link is fetched while the one before it is read. Its labels are fetched together, since the
 * reader would wait for one after another. */
static void enter_link(const uint32_t *arena, struct bin *bin, struct link link)
{
    bin->first = link.start + ENTRY_WORDS;
    bin->link = link;
    for (uint32_t at = bin->first; at < end_within(bin, link); at += 8 * ENTRY_WORDS)
        __builtin_prefetch(arena + arena[at + 3]);
    if (bin->end > link.end) {
        struct link next = next_link(arena, bin);
        prefetch_words(arena + next.start, end_within(bin, next) - next.start);
    }
}

void open_bins(struct bin_reader *reader, const struct wave *wave, int tile)
{
    reader->wave = wave;
    reader->count = 0;
    for (int i = 0; i < wave->worker_count; i++) {
        struct bin bin = wave->workers[i].bins[tile];
        if (bin.end) {
            const uint32_t start = bin.first - ENTRY_WORDS;
            prefetch_words(wave->arena + start, LINK_WORDS);
            enter_link(wave->arena, &bin, (struct link){start, start + LINK_WORDS});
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

/* Copies the entries of one batch from one link, or as many as fit. Whatever lies between two of
 * a batch has its job and state. */
static void read_batch(const uint32_t *arena, struct bin *bin, struct tile_list *list)
{
    enum { STRIDE = 8 };
    const struct entry *from = (const void *)(arena + bin->first);
    struct entry *to = list->entries + list->count + 1;
    const uint32_t batch = from->tag | 1;
    const int most = lesser((int)(end_within(bin, bin->link) - bin->first) / ENTRY_WORDS,
                            TILE_TRIANGLES - list->count);
    int count = 0;
    for (; count + STRIDE <= most && (from[count + STRIDE - 1].tag | 1) == batch; count += STRIDE)
        memcpy(to + count, from + count, sizeof(struct entry[STRIDE]));
    for (; count < most && (from[count].tag | 1) == batch; count++)
        to[count] = from[count];
    list->count += count;
    bin->first += (uint32_t)count * ENTRY_WORDS;
    if (bin->first == bin->link.end && bin->first != bin->end)
        enter_link(arena, bin, next_link(arena, bin));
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
        if (label.job >= wave->end_job)
            break;
        const struct render_state *state = &wave->plan->states.items[label.state];
        if (list->run_count == 0 || list->runs[list->run_count - 1].state != state)
            list->runs[list->run_count++] = (struct run){state, list->count + 1};
        read_batch(wave->arena, earliest, list);
        if (earliest->first == earliest->end)
            *earliest = reader->left[--reader->count];
    }
    list->runs[list->run_count].first = list->count + 1;
    return list->count > 0;
}
