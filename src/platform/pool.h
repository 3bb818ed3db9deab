/* A pool of threads that share out numbered tasks. The caller is worker 0, and in a forked child
 * the only one. */
#pragma once

#include <camber/types.h>

struct pool;

/* Returning false means that no later task need be started. */
typedef bool pool_task(void *user, int worker, size_t index);

/* The CPUs that this process may run on. */
int pool_default_size(void);

struct pool *pool_create(int workers, cb_error *error);
void pool_destroy(struct pool *pool);

/* For a task that waits for another: lets that have the CPU. */
void pool_yield(void);

/* Starts tasks 0 to count − 1 in that order, and returns when all that were started are done. */
void pool_run(struct pool *pool, size_t count, pool_task *task, void *user);
