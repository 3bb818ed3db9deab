/* Cuts a pass into jobs and waves, and hands them to the threads. wave.h has the scheme. */
#include "engine/engine.h"

#include "base/fail.h"
#include "engine/jobs.h"
#include "platform/clock.h"
#include "platform/pool.h"

enum { ARENA_WORDS = 11 << 20, ARENA_WORDS_PER_THREAD = 256 << 10 };

struct engine {
    const struct kernels *kernels;
    struct pool *pool;
    struct worker *workers;
    int worker_count;
    ARRAY(struct bin) bins;
    ARRAY(struct tile_record) tiles;
    struct scratch parked;
    uint32_t *arena;
    size_t arena_words;
    size_t most_words;   /* that a wave of this frame has used */
    size_t parked_bytes; /* likewise */
    cb_stats *stats;
};

static size_t usual_words(int threads)
{
    return ARENA_WORDS + (size_t)threads * ARENA_WORDS_PER_THREAD;
}

/* A batch is read in whole vectors, so even its unused lanes must hold numbers. */
static bool equip(struct worker *worker, const struct kernels *kernels)
{
    *worker = (struct worker){.job = allocate_large(kernels->job_size)};
    worker->tile = allocate_large(kernels->tile_size);
    worker->corners = allocate_large(kernels->corners_size);
    return worker->corners && worker->tile && worker->job &&
           memset(worker->job, 0, kernels->job_size);
}

struct engine *engine_create(cb_isa isa, int threads, cb_error *error)
{
    struct engine *engine = calloc(1, sizeof *engine);
    struct worker *workers = allocate_large((size_t)threads * sizeof *workers);
    if (!engine || !workers) {
        free(engine);
        free_large(workers);
        fail_memory(error);
        return NULL;
    }
    *engine = (struct engine){
        .kernels = kernels_for(isa), .workers = workers, .arena_words = usual_words(threads)};
    bool ready = true;
    while (ready && engine->worker_count < threads)
        ready = equip(&workers[engine->worker_count++], engine->kernels) || fail_memory(error);
    engine->pool = ready ? pool_create(threads, error) : NULL;
    if (!engine->pool) {
        engine_destroy(engine);
        return NULL;
    }
    return engine;
}

void engine_destroy(struct engine *engine)
{
    if (!engine)
        return;
    pool_destroy(engine->pool);
    for (int i = 0; i < engine->worker_count; i++) {
        free_large(engine->workers[i].job);
        free_large(engine->workers[i].tile);
        free_large(engine->workers[i].corners);
    }
    free_large(engine->workers);
    free(engine->bins.items);
    free(engine->tiles.items);
    free_large(engine->parked.memory);
    free_large(engine->arena);
    free(engine);
}

void engine_limit_arena(struct engine *engine, size_t words)
{
    free_large(engine->arena);
    engine->arena = NULL;
    engine->arena_words = words;
}

void engine_release_arena(struct engine *engine)
{
    engine_limit_arena(engine, usual_words(engine->worker_count));
    free_large(engine->parked.memory);
    engine->parked = (struct scratch){0};
}

size_t engine_bytes_used(const struct engine *engine)
{
    return engine->most_words * sizeof *engine->arena + engine->parked_bytes;
}

struct running {
    const struct kernels *kernels;
    struct wave wave;
};

/* Jobs stop being started while an eighth of the arena is left, so few have to be thrown away. */
static bool job_task(void *user, int worker, size_t index)
{
    struct running *running = user;
    struct wave *wave = &running->wave;
    unsigned job = wave->first_job + (unsigned)index;
    bool has_room = index == 0 || wave->words_used < wave->arena_words / 8 * 7;
    if (is_cancelled(wave->pass->uniforms->cancel))
        return false;
    if (has_room && running->kernels->run_job(wave, &wave->workers[worker], job))
        return true;
    unsigned end = wave->end_job;
    while (job < end && !atomic_compare_exchange_weak(&wave->end_job, &end, job)) {
    }
    return false;
}

static bool tile_task(void *user, int worker, size_t index)
{
    struct running *running = user;
    running->kernels->draw_tile(&running->wave, &running->wave.workers[worker], (int)index);
    return !is_cancelled(running->wave.pass->uniforms->cancel);
}

static bool start_wave(struct engine *engine, struct wave *wave, size_t tiles, uint32_t jobs)
{
    if (!engine->arena && engine->arena_words <= INT32_MAX / (SIZE_MAX > UINT32_MAX ? 1 : 4))
        engine->arena = allocate_large(engine->arena_words * sizeof *engine->arena);
    size_t bins = tiles * (size_t)engine->worker_count;
    if (!engine->arena || !ARRAY_RESERVE(engine->bins, bins))
        return false;
    memset(engine->bins.items, 0, bins * sizeof(struct bin));
    for (int i = 0; i < engine->worker_count; i++) {
        struct worker *worker = &engine->workers[i];
        *worker = (struct worker){engine->bins.items + (size_t)i * tiles, .job = worker->job,
                                  .tile = worker->tile, .corners = worker->corners};
    }
    wave->arena = engine->arena;
    wave->arena_words = engine->arena_words;
    wave->words_used = LINK_WORDS;
    wave->end_job = jobs;
    return true;
}

static void count_wave(const struct wave *wave, cb_stats *stats, double geometry_ms,
                       double tiles_ms)
{
    if (wave->pass->is_shadow) {
        stats->shadow_ms += geometry_ms + tiles_ms;
        return;
    }
    stats->geometry_ms += geometry_ms;
    stats->tiles_ms += tiles_ms;
    for (int i = 0; wave->band->layers[LAYER_COLOR].start && i < wave->worker_count; i++) {
        const struct worker *worker = &wave->workers[i];
        stats->triangles_culled -= worker->triangles_kept < stats->triangles_culled
                                       ? worker->triangles_kept
                                       : stats->triangles_culled;
        stats->triangles_set_up += worker->triangles_set_up;
        stats->samples_shaded += worker->samples_shaded;
        stats->instances_posed += worker->instances_posed;
    }
}

/* Each growth throws a job's work away, and pages that are never touched cost nothing. */
static size_t grown(size_t words)
{
    return words * (words < (64U << 20) ? 4 : 2);
}

static bool draw_waves(struct engine *engine, struct running *running, size_t tiles, uint32_t jobs)
{
    struct wave *wave = &running->wave;
    while (!wave->is_last && start_wave(engine, wave, tiles, jobs)) {
        double start = milliseconds_now();
        pool_run(engine->pool, jobs - wave->first_job, job_task, running);
        if (is_cancelled(wave->pass->uniforms->cancel))
            return true;
        wave->is_last = wave->end_job == jobs;
        if (wave->end_job == wave->first_job && !wave->is_last) {
            engine_limit_arena(engine, grown(engine->arena_words));
            continue;
        }
        if (!wave->is_last && wave->pass->view->is_multisampled) {
            engine->parked_bytes = tiles * engine->kernels->subsamples_size;
            wave->parked = reserve_scratch(&engine->parked, engine->parked_bytes);
            if (!wave->parked)
                break;
        }
        engine->most_words =
            wave->words_used > engine->most_words ? wave->words_used : engine->most_words;
        double middle = milliseconds_now();
        pool_run(engine->pool, tiles, tile_task, running);
        count_wave(wave, engine->stats, middle - start, milliseconds_now() - middle);
        wave->first_job = wave->end_job;
    }
    if (!wave->is_last)
        engine_release_arena(engine);
    return wave->is_last;
}

static bool draw_pass(void *self, struct plan *plan, const struct pass *pass,
                      const struct band *band, cb_error *error)
{
    struct engine *engine = self;
    struct rectangle samples = band->samples;
    struct running running = {engine->kernels,
                              {.plan = plan,
                               .pass = pass,
                               .band = band,
                               .frustum = frustum_of(pass->view, samples),
                               .workers = engine->workers,
                               .worker_count = engine->worker_count,
                               .tiles_across = (samples.right - samples.left + TILE - 1) / TILE}};
    struct wave *wave = &running.wave;
    size_t tiles =
        (size_t)wave->tiles_across * (size_t)((samples.bottom - samples.top + TILE - 1) / TILE);
    if (!plan_workers(plan, (size_t)engine->worker_count) ||
        !plan_pass(plan, pass, &wave->frustum, error) || !ARRAY_RESERVE(engine->tiles, tiles))
        return fail_memory(error);
    wave->tiles = memset(engine->tiles.items, 0, tiles * sizeof *wave->tiles);
    return draw_waves(engine, &running, tiles, cut_into_jobs(plan, wave)) || fail_memory(error);
}

struct plain_task {
    void (*task)(void *user, size_t index);
    void *user;
};

static bool run_plain_task(void *user, int worker, size_t index)
{
    (void)worker;
    const struct plain_task *plain = user;
    plain->task(plain->user, index);
    return true;
}

static void for_each(void *self, size_t count, void (*task)(void *, size_t), void *user)
{
    struct engine *engine = self;
    double start = milliseconds_now();
    pool_run(engine->pool, count, run_plain_task, &(struct plain_task){task, user});
    engine->stats->tiles_ms += milliseconds_now() - start;
}

struct renderer engine_renderer(struct engine *engine, cb_stats *stats)
{
    engine->most_words = engine->parked_bytes = 0;
    engine->stats = stats;
    return (struct renderer){draw_pass, for_each, engine};
}
