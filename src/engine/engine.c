/* Cuts a pass into jobs and waves, and hands them to the threads. wave.h has the scheme. */
#include "engine/engine.h"

#include "base/fail.h"
#include "engine/crew.h"
#include "engine/jobs.h"
#include "engine/lazy_shadow.h"
#include "engine/tile_order.h"
#include "frame/splitter.h"
#include "platform/clock.h"
#include "platform/pool.h"

enum { ARENA_WORDS = 11 << 20, ARENA_WORDS_PER_THREAD = 256 << 10 };

/* The shadow map has a crew of its own, since its tiles are drawn in the midst of the picture's. */
struct engine {
    struct lazy_shadow shadow;
    const struct kernels *kernels;
    struct pool *pool;
    int threads;
    struct crew crew, shadow_crew;
    struct scratch parked, memo;
    size_t parked_bytes;       /* that this frame has used */
    struct split_memo *splits; /* in `memo`, if this frame has a use for it */
    cb_stats *stats;
};

static size_t usual_words(int threads)
{
    return ARENA_WORDS + (size_t)threads * ARENA_WORDS_PER_THREAD;
}

struct engine *engine_create(cb_isa isa, int threads, cb_error *error)
{
    struct engine *engine = allocate_large(sizeof *engine);
    if (!engine) {
        fail_memory(error);
        return NULL;
    }
    *engine = (struct engine){.kernels = kernels_for(isa), .threads = threads};
    engine_limit_arena(engine, usual_words(threads));
    bool ready = equip_crew(&engine->crew, engine->kernels, threads) || fail_memory(error);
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
    free_crew(&engine->crew);
    free_crew(&engine->shadow_crew);
    free_large(engine->parked.memory);
    free_large(engine->memo.memory);
    free_large(engine);
}

void engine_limit_arena(struct engine *engine, size_t words)
{
    resize_arena(&engine->crew, words);
    resize_arena(&engine->shadow_crew, words);
}

void engine_release_arena(struct engine *engine)
{
    engine_limit_arena(engine, usual_words(engine->threads));
    free_large(engine->parked.memory);
    engine->parked = (struct scratch){0};
}

size_t engine_bytes_used(const struct engine *engine)
{
    return (engine->crew.most_words + engine->shadow_crew.most_words) * sizeof(uint32_t) +
           engine->parked_bytes;
}

struct running {
    const struct kernels *kernels;
    atomic_int tiles_drawn;
    struct wave wave;
    struct tile_order order;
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

/* After the tiles may come tasks that help with the shadow map, until the last tile is drawn. One
 * tile of a small picture can read much of a large map. */
static bool tile_task(void *user, int worker, size_t index)
{
    struct running *running = user;
    const struct wave *wave = &running->wave;
    if (index < (size_t)wave->tile_count) {
        running->kernels->draw_tile(wave, &wave->workers[worker],
                                    take_tile(&running->order, worker));
        if (wave->shadow)
            running->tiles_drawn++;
    } else {
        for (; running->tiles_drawn < wave->tile_count; pool_yield())
            help_with_shadow(wave->shadow, worker);
    }
    return !is_cancelled(wave->pass->uniforms->cancel);
}

static void draw_tiles(struct engine *engine, struct running *running)
{
    const int helpers = running->wave.shadow ? engine->threads - 1 : 0;
    running->tiles_drawn = 0;
    start_tile_order(&running->order, running->wave.tile_count, engine->threads);
    pool_run(engine->pool, (size_t)running->wave.tile_count + (size_t)helpers, tile_task, running);
}

static void count_wave(const struct wave *wave, cb_stats *stats, double geometry_ms,
                       double tiles_ms)
{
    if (wave->pass->is_shadow) {
        stats->shadow_ms += geometry_ms + tiles_ms;
        return;
    }
    stats->geometry_ms += geometry_ms;
    double lazy_ms = wave->shadow ? take_lazy_ms(wave->shadow) : 0;
    stats->shadow_ms += lazy_ms;
    stats->tiles_ms += tiles_ms - lazy_ms;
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

/* False means no memory. A cancelled pass may stop before its last wave. */
static bool draw_waves(struct engine *engine, struct crew *crew, struct running *running,
                       uint32_t jobs)
{
    struct wave *wave = &running->wave;
    while (!wave->is_last && lend_crew(crew, wave)) {
        double start = milliseconds_now();
        wave->end_job = jobs;
        pool_run(engine->pool, jobs - wave->first_job, job_task, running);
        if (is_cancelled(wave->pass->uniforms->cancel))
            return true;
        wave->is_last = wave->end_job == jobs;
        if (wave->end_job == wave->first_job && !wave->is_last) {
            resize_arena(crew, grown(crew->arena_words));
            continue;
        }
        if (!wave->is_last && wave->pass->view->is_multisampled) {
            engine->parked_bytes = (size_t)wave->tile_count * engine->kernels->subsamples_size;
            wave->parked = reserve_scratch(&engine->parked, engine->parked_bytes);
            if (!wave->parked)
                break;
        }
        crew->most_words =
            wave->words_used > crew->most_words ? wave->words_used : crew->most_words;
        double middle = milliseconds_now();
        if (wave->is_last && wave->pass->is_shadow)
            put_off_shadow(&engine->shadow, wave, engine->kernels);
        else
            draw_tiles(engine, running);
        count_wave(wave, engine->stats, middle - start, milliseconds_now() - middle);
        wave->first_job = wave->end_job;
    }
    if (!wave->is_last)
        engine_release_arena(engine);
    return wave->is_last;
}

/* With no memory for it, the frame does without. */
static void start_memo(struct engine *engine)
{
    engine->splits = reserve_scratch(&engine->memo, sizeof *engine->splits);
    if (engine->splits)
        clear_memo(engine->splits);
}

static bool draw_pass(void *self, struct plan *plan, const struct pass *pass,
                      const struct band *band, cb_error *error)
{
    struct engine *engine = self;
    struct crew *crew = pass->is_shadow ? &engine->shadow_crew : &engine->crew;
    if (!equip_crew(crew, engine->kernels, engine->threads))
        return fail_memory(error);
    struct rectangle samples = band->samples;
    struct running running = {
        engine->kernels,
        .wave = {.plan = plan,
                 .pass = pass,
                 .band = band,
                 .frustum = frustum_of(pass->view, samples),
                 .workers = crew->workers,
                 .worker_count = crew->worker_count,
                 .tiles_across = (samples.right - samples.left + TILE - 1) / TILE}};
    struct wave *wave = &running.wave;
    if (pass->is_shadow && may_subdivide(pass, &(struct render_state){.is_bent = true}))
        start_memo(engine);
    wave->splits = engine->splits;
    if (pass->uniforms->sun.casts_shadows && !pass->is_shadow)
        wave->shadow = &engine->shadow;
    wave->tile_count = wave->tiles_across * ((samples.bottom - samples.top + TILE - 1) / TILE);
    const size_t tiles = (size_t)wave->tile_count;
    if (!plan_workers(plan, (size_t)crew->worker_count) ||
        !plan_pass(plan, pass, &wave->frustum, error) || !ARRAY_RESERVE(crew->tiles, tiles))
        return fail_memory(error);
    wave->tiles = memset(crew->tiles.items, 0, tiles * sizeof *wave->tiles);
    if (!draw_waves(engine, crew, &running, cut_into_jobs(plan, wave)))
        return fail_memory(error);
    return wave->is_last || fail_cancelled(error);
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
    engine->crew.most_words = engine->shadow_crew.most_words = engine->parked_bytes = 0;
    engine->stats = stats;
    engine->splits = NULL;
    return (struct renderer){draw_pass, for_each, engine};
}
