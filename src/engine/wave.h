/* What the engine's threads share.
 *
 * A pass is cut into numbered jobs of about equal work. A wave is as many jobs as fit in the arena.
 * First all threads run its jobs, which write vertices into the arena, and put each triangle in the
 * bin of every tile that it touches. Then all threads draw tiles. Each thread has bins of its own,
 * and a tile reads them in the order of the jobs, so who ran which job cannot change a pixel.
 *
 * The tiles of the shadow map's last wave are put off: see lazy_shadow.h. */
#pragma once

#include <stdatomic.h>

#include "engine/split_memo.h"
#include "frame/picture.h"

enum { TILE_SHIFT = 6, TILE = 1 << TILE_SHIFT, TILE_SAMPLES = TILE * TILE };

/* In triangles. */
enum { SMALLEST_JOB = 128, LARGEST_JOB = 4096 };

/* Places in the arena are counted in words, and 0 is no place. A batch there is a label and then
 * vertices, as pack_vertex lays them out.
 *
 * An entry says enough to find that its triangle is hidden without reading a vertex. */
struct entry {
    uint32_t first_two; /* the places of two corners after the label, 16 bits each */
    uint32_t
        third_and_box; /* the box is its first stamp, and how far on its last is: a byte each */
    float nearest;
    uint32_t tag; /* the place of the label, plus 1 for a back face */
};

/* Stamps of 4 × 4 samples are the grain of the hierarchical z buffer. */
enum { STAMP_SHIFT = 2, STAMPS = TILE >> STAMP_SHIFT };

struct label {
    uint32_t job, state;
    uint32_t instance; /* if the band has that layer, since a batch then holds only one */
};

enum { LINE_WORDS = 16, LABEL_WORDS = LINE_WORDS, ENTRY_WORDS = 4, LINK_WORDS = 32 * ENTRY_WORDS };

_Static_assert(sizeof(struct entry) == sizeof(uint32_t[ENTRY_WORDS]) &&
                   offsetof(struct entry, nearest) == 8 && offsetof(struct entry, tag) == 12,
               "lanes load an entry as one quad");
_Static_assert(STAMPS == 16, "a stamp's column or row takes four bits of an entry");
_Static_assert(LABEL_WORDS % 2 == 0, "a tag's lowest bit is free");

struct link {
    uint32_t start, end;
};

/* A bin is a chain of links, each further on in the arena than the one before. The first entry of
 * a link holds only the next link. */
struct bin {
    uint32_t first, end; /* of its entries */
    struct link link;    /* the one that is being written, or read */
};

/* Cells of 16 × 16 samples are the grain at which whole meshlets are found to be hidden. */
enum { CELL = 16, CELLS = TILE / CELL };

/* What earlier waves have left of a tile, beside its samples in the band. */
struct tile_record {
    bool is_started;
    atomic_uchar progress;        /* of a tile of a lazy shadow */
    float farthest[CELLS][CELLS]; /* the least nearness in each cell, by columns */
};

struct worker {
    _Alignas(64) struct bin *bins;
    void *job, *tile, *corners;          /* the kernels' memory */
    struct link for_links, for_vertices; /* what it has left of the arena that it took */
    uint64_t triangles_kept, triangles_set_up, samples_shaded, instances_posed;
    double lazy_ms; /* that it has spent on the tiles of a lazy shadow */
};

struct wave {
    /* Every thread writes this, so it has a cache line to itself. */
    _Alignas(64) atomic_size_t words_used;
    char apart[64 - sizeof(atomic_size_t)];

    const struct plan *plan;
    const struct pass *pass;
    const struct band *band;
    struct frustum frustum;
    struct worker *workers;
    int worker_count;
    int tiles_across, tile_count;
    struct tile_record *tiles;
    struct lazy_shadow *shadow; /* if the pass reads a shadow map */
    struct split_memo *splits;  /* if the frame has one */
    void *parked;               /* the subsamples of each tile, from one wave to the next */
    bool is_last;
    uint64_t job_size;
    uint32_t *arena;
    size_t arena_words;
    uint32_t first_job;
    atomic_uint end_job; /* falls to the first job that did not fit */
};

/* The lane code, compiled once for each instruction set. */
struct kernels {
    size_t job_size, tile_size, corners_size, subsamples_size;

    /* False if the arena ran out, and the job must be run again in the next wave. */
    bool (*run_job)(struct wave *wave, struct worker *worker, uint32_t job);
    void (*draw_tile)(const struct wave *wave, struct worker *worker, int tile);
    bend_points_function *bend_points;
};

extern const struct kernels kernels_sse2, kernels_avx2, kernels_avx512, kernels_neon;

/* NULL if this CPU cannot run them. */
const struct kernels *kernels_for(cb_isa isa);

/* Takes whole links, so that threads share no cache line. Returns 0 if the arena is full. */
INLINE uint32_t arena_take(struct wave *wave, size_t words)
{
    words = (words + LINK_WORDS - 1) & -(size_t)LINK_WORDS;
    size_t place = atomic_fetch_add_explicit(&wave->words_used, words, memory_order_relaxed);
    return place + words <= wave->arena_words ? (uint32_t)place : 0;
}

INLINE int lesser(int a, int b)
{
    return a < b ? a : b;
}

INLINE void prefetch_words(const uint32_t *first, size_t count)
{
#pragma GCC unroll 4
    for (size_t at = 0; at < count; at += LINE_WORDS)
        __builtin_prefetch(first + at);
}

/* Jobs are made of steps. A step is a meshlet, or a slice of a part's only one. */
INLINE uint32_t steps_per_instance(const struct part *part, const struct span *span)
{
    return part->meshlet_count * span->slices;
}

/* The estimate by which jobs are cut. Even a meshlet that is culled costs something. */
INLINE uint64_t step_work(const struct part *part, const struct span *span)
{
    return span->slices > 1 ? LARGEST_JOB : part->triangle_count / part->meshlet_count + 8;
}
