/* A fork-join thread pool. GThreadPool has no join, and the caller could not share its work. */
#pragma once

#include <glib.h>

typedef struct ScPool ScPool;

/* Handles items `first` to `end - 1`. */
typedef void (*ScPoolFunc) (const void *job, int first, int end);

/* SEEDCUT_THREADS, or else one for each processor. */
int sc_pool_default_threads (void);

/* `threads` counts the caller. */
ScPool *sc_pool_new (int threads);
void sc_pool_free (ScPool *pool);

/* Runs `func` over `count` items, `chunk` at a time, and returns when all are done. */
void sc_pool_run (ScPool *pool, int count, int chunk, ScPoolFunc func, const void *job);
