#include "platform/pool.h"

#include <stdlib.h>

#include "base/fail.h"

#ifdef __wasm__

/* WebAssembly has no threads and no kernels, so no engine ever asks for a pool. */
int pool_default_size(void)
{
    return 1;
}

struct pool *pool_create(int workers, cb_error *error)
{
    fail(error, CB_ERROR_UNSUPPORTED, "cannot start %d threads on this platform", workers);
    return NULL;
}

void pool_destroy(struct pool *pool)
{
    (void)pool;
}

void pool_yield(void)
{
}

void pool_run(struct pool *pool, size_t count, pool_task *task, void *user)
{
    (void)pool, (void)count, (void)task, (void)user;
}

#else

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#include "platform/float_mode.h"

enum {
    STACK_SIZE = 1 << 20,

    /* The next round is usually microseconds away, and waking from sleep takes longer than that. */
    TURNS_BEFORE_SLEEP = 400
};

struct pool {
    pid_t process; /* that has the threads */
    pthread_mutex_t lock;
    pthread_cond_t has_work, is_done;
    atomic_uint round;
    atomic_int busy; /* workers that have joined this round and not yet left it */
    bool is_open, is_closing;
    atomic_size_t next;
    size_t count;
    pool_task *task;
    void *user;
    int started, numbered;
    pthread_t threads[];
};

int pool_default_size(void)
{
#ifdef _WIN32
    long count = pthread_num_processors_np();
#else
    long count = sysconf(_SC_NPROCESSORS_ONLN);
#endif
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        count = CPU_COUNT(&allowed);
#endif
    count = count < CB_MAX_THREADS ? count : CB_MAX_THREADS;
    return count > 1 ? (int)count : 1;
}

void pool_yield(void)
{
    sched_yield();
}

static void do_tasks(struct pool *pool, int worker)
{
    for (size_t index = pool->next++; index < pool->count; index = pool->next++)
        if (!pool->task(pool->user, worker, index))
            pool->next = pool->count;
}

/* A worker that wakes late finds the round closed, so that nobody waits for a thread that has no
 * core to run on. */
static void *work(void *argument)
{
    DEFAULT_FLOAT_MODE;
    struct pool *pool = argument;
    pthread_mutex_lock(&pool->lock);
    int worker = ++pool->numbered;
    for (unsigned seen = 0; !pool->is_closing;) {
        if (pool->round == seen) {
            pthread_cond_wait(&pool->has_work, &pool->lock);
            continue;
        }
        seen = pool->round;
        if (!pool->is_open)
            continue;
        pool->busy++;
        pthread_mutex_unlock(&pool->lock);
        do_tasks(pool, worker);
        pthread_mutex_lock(&pool->lock);
        if (--pool->busy == 0)
            pthread_cond_signal(&pool->is_done);
        pthread_mutex_unlock(&pool->lock);
        for (int turn = 0; turn < TURNS_BEFORE_SLEEP && pool->round == seen; turn++)
            sched_yield();
        pthread_mutex_lock(&pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

/* A forked child has none of the threads, and its copy of the lock may be held for ever. */
static bool is_inherited(const struct pool *pool)
{
    return pool->process != getpid();
}

void pool_run(struct pool *pool, size_t count, pool_task *task, void *user)
{
    if (is_inherited(pool)) {
        for (size_t index = 0; index < count && task(user, 0, index); index++)
            continue;
        return;
    }
    pthread_mutex_lock(&pool->lock);
    pool->next = 0;
    pool->count = count;
    pool->task = task;
    pool->user = user;
    pool->is_open = count > 1;
    pool->round += pool->is_open;
    pthread_mutex_unlock(&pool->lock);
    if (count > 1)
        pthread_cond_broadcast(&pool->has_work);
    do_tasks(pool, 0);
    for (int turn = 0; turn < TURNS_BEFORE_SLEEP && pool->busy > 0; turn++)
        sched_yield();
    pthread_mutex_lock(&pool->lock);
    pool->is_open = false;
    while (pool->busy > 0)
        pthread_cond_wait(&pool->is_done, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}

#ifdef _WIN32
#define start_thread pthread_create
#else
/* The program's signals are not for our threads, which inherit the mask that is set here. Their own
 * faults still are. */
static int start_thread(pthread_t *thread, const pthread_attr_t *attributes, void *run(void *),
                        void *argument)
{
    sigset_t blocked;
    sigset_t callers;
    sigfillset(&blocked);
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        sigdelset(&blocked, faults[i]);
    pthread_sigmask(SIG_SETMASK, &blocked, &callers);
    int failure = pthread_create(thread, attributes, run, argument);
    pthread_sigmask(SIG_SETMASK, &callers, NULL);
    return failure;
}
#endif

static int start_threads(struct pool *pool, int count)
{
    pthread_attr_t attributes;
    int failure = pthread_attr_init(&attributes);
    if (failure)
        return failure;
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    while (!failure && pool->started < count) {
        failure = start_thread(&pool->threads[pool->started], &attributes, work, pool);
        pool->started += !failure;
    }
    pthread_attr_destroy(&attributes);
    return failure;
}

struct pool *pool_create(int workers, cb_error *error)
{
    struct pool *pool = malloc(sizeof *pool + (size_t)workers * sizeof(pthread_t));
    if (!pool) {
        fail_memory(error);
        return NULL;
    }
    *pool = (struct pool){.process = getpid(),
                          .lock = PTHREAD_MUTEX_INITIALIZER,
                          .has_work = PTHREAD_COND_INITIALIZER,
                          .is_done = PTHREAD_COND_INITIALIZER};
    int failure = start_threads(pool, workers - 1);
    if (failure) {
        fail(error, CB_ERROR_RESOURCES, "cannot start thread %d of %d: %s", pool->started + 2,
             workers, strerror(failure));
        pool_destroy(pool);
        return NULL;
    }
    return pool;
}

void pool_destroy(struct pool *pool)
{
    if (!pool || is_inherited(pool)) {
        free(pool);
        return;
    }
    pthread_mutex_lock(&pool->lock);
    pool->is_closing = true;
    pool->round++;
    pthread_cond_broadcast(&pool->has_work);
    pthread_mutex_unlock(&pool->lock);
    for (int i = 0; i < pool->started; i++)
        pthread_join(pool->threads[i], NULL);
    pthread_cond_destroy(&pool->has_work);
    pthread_cond_destroy(&pool->is_done);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

#endif
