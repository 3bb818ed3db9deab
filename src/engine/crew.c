#include "engine/crew.h"

#include "platform/memory.h"

static void free_worker(struct worker *worker)
{
    free_large(worker->job);
    free_large(worker->tile);
    free_large(worker->corners);
}

/* A batch is read in whole vectors, so even its unused lanes must hold numbers. */
static bool equip_worker(struct worker *worker, const struct kernels *kernels)
{
    *worker = (struct worker){.job = allocate_large(kernels->job_size)};
    worker->tile = allocate_large(kernels->tile_size);
    worker->corners = allocate_large(kernels->corners_size);
    if (!worker->job || !worker->tile || !worker->corners) {
        free_worker(worker);
        return false;
    }
    memset(worker->job, 0, kernels->job_size);
    return true;
}

bool equip_crew(struct crew *crew, const struct kernels *kernels, int threads)
{
    if (!crew->workers)
        crew->workers = allocate_large((size_t)threads * sizeof *crew->workers);
    while (crew->workers && crew->worker_count < threads &&
           equip_worker(&crew->workers[crew->worker_count], kernels))
        crew->worker_count++;
    return crew->worker_count == threads;
}

void free_crew(struct crew *crew)
{
    for (int i = 0; i < crew->worker_count; i++)
        free_worker(&crew->workers[i]);
    free_large(crew->workers);
    free(crew->bins.items);
    free(crew->tiles.items);
    free_large(crew->arena);
}

bool lend_crew(struct crew *crew, struct wave *wave)
{
    const size_t tiles = (size_t)wave->tile_count;
    if (!crew->arena && crew->arena_words <= INT32_MAX / (SIZE_MAX > UINT32_MAX ? 1 : 4))
        crew->arena = allocate_large(crew->arena_words * sizeof *crew->arena);
    size_t bins = tiles * (size_t)crew->worker_count;
    if (!crew->arena || !ARRAY_RESERVE(crew->bins, bins))
        return false;
    memset(crew->bins.items, 0, bins * sizeof(struct bin));
    for (int i = 0; i < crew->worker_count; i++) {
        struct worker *worker = &crew->workers[i];
        *worker = (struct worker){crew->bins.items + (size_t)i * tiles, .job = worker->job,
                                  .tile = worker->tile, .corners = worker->corners};
    }
    wave->arena = crew->arena;
    wave->arena_words = crew->arena_words;
    wave->words_used = LINK_WORDS;
    return true;
}

void resize_arena(struct crew *crew, size_t words)
{
    free_large(crew->arena);
    free(crew->bins.items);
    crew->arena = NULL;
    memset(&crew->bins, 0, sizeof crew->bins);
    crew->arena_words = words;
}
