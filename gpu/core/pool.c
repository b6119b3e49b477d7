#include "gpu/core/pool.h"

#define MAX_THREADS 256

struct ScPool
{
  GPtrArray *helpers;

  GMutex lock; /* guards all that follows */
  GCond work_posted;
  GCond work_done;
  ScPoolFunc func;
  const void *job;
  int count;
  int chunk;
  int next;
  int unfinished;
  gboolean closing;
};

/* Called and returns with the lock held. */
static void
run_chunks (ScPool *pool)
{
  while (pool->next < pool->count)
    {
      int first = pool->next;
      int end = first + MIN (pool->chunk, pool->count - first);
      pool->next = end;

      g_mutex_unlock (&pool->lock);
      pool->func (pool->job, first, end);
      g_mutex_lock (&pool->lock);

      pool->unfinished -= end - first;
      if (pool->unfinished == 0)
        g_cond_signal (&pool->work_done);
    }
}

static gpointer
helper_main (gpointer data)
{
  ScPool *pool = data;

  g_mutex_lock (&pool->lock);
  while (!pool->closing)
    {
      if (pool->next < pool->count)
        run_chunks (pool);
      else
        g_cond_wait (&pool->work_posted, &pool->lock);
    }
  g_mutex_unlock (&pool->lock);
  return NULL;
}

int
sc_pool_default_threads (void)
{
  const char *setting = g_getenv ("SEEDCUT_THREADS");
  guint64 threads = 0;

  if (setting != NULL && g_ascii_string_to_unsigned (setting, 10, 1, MAX_THREADS, &threads, NULL))
    return (int) threads;
  return (int) MIN (g_get_num_processors (), MAX_THREADS);
}

ScPool *
sc_pool_new (int threads)
{
  ScPool *pool = g_new0 (ScPool, 1);

  g_mutex_init (&pool->lock);
  g_cond_init (&pool->work_posted);
  g_cond_init (&pool->work_done);
  pool->helpers = g_ptr_array_new ();
  for (int i = 1; i < threads; i++)
    {
      /* With fewer helpers the work only takes longer. */
      GThread *helper = g_thread_try_new ("sc-pool", helper_main, pool, NULL);
      if (helper != NULL)
        g_ptr_array_add (pool->helpers, helper);
    }
  return pool;
}

void
sc_pool_free (ScPool *pool)
{
  g_mutex_lock (&pool->lock);
  pool->closing = TRUE;
  g_cond_broadcast (&pool->work_posted);
  g_mutex_unlock (&pool->lock);

  for (guint i = 0; i < pool->helpers->len; i++)
    g_thread_join (pool->helpers->pdata[i]);
  g_ptr_array_unref (pool->helpers);
  g_cond_clear (&pool->work_posted);
  g_cond_clear (&pool->work_done);
  g_mutex_clear (&pool->lock);
  g_free (pool);
}

void
sc_pool_run (ScPool *pool, int count, int chunk, ScPoolFunc func, const void *job)
{
  g_return_if_fail (chunk > 0);

  g_mutex_lock (&pool->lock);
  pool->func = func;
  pool->job = job;
  pool->count = pool->unfinished = count;
  pool->chunk = chunk;
  pool->next = 0;
  if (count > chunk)
    g_cond_broadcast (&pool->work_posted);

  run_chunks (pool);
  while (pool->unfinished > 0)
    g_cond_wait (&pool->work_done, &pool->lock);
  g_mutex_unlock (&pool->lock);
}
