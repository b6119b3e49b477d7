#include "config.h"

#include "app/cli/batch.h"

#include <glib/gi18n.h>

#include "app/cli/names.h"
#include "app/cli/report.h"
#include "app/error.h"
#include "app/io/io.h"
#include "gpu/core/host-memory.h"

/* Encoding is the slowest part, and each image under way holds its result on the device. */
#define FEWEST_THREADS 3
#define MOST_THREADS 6

/* Generous guesses of what the one image that has the device needs, and each that is under way. */
#define WORKING_BYTES_A_PIXEL 120
#define WAITING_BYTES_A_PIXEL 60
#define BYTES_A_THREAD (64 << 20)
/* A thread's stack outlives it, and would be missed by an image that only just fits. */
#define FEWEST_BYTES_FOR_THREADS ((gint64) 2 << 30)

typedef struct
{
  ScRun run;
  GMutex lock;
  GQueue waiting, put_off; /* of inputs */
  int total, done, skipped, failed, misused;
} Batch;

static gboolean
lacks_memory (const GError *error)
{
  return g_error_matches (error, SC_ERROR, SC_ERROR_NO_MEMORY)
         || g_error_matches (error, SC_DEVICE_ERROR, SC_DEVICE_ERROR_NO_MEMORY);
}

static void
process (Batch *batch, char *input)
{
  const ScOptions *options = batch->run.options;
  g_autofree char *output = sc_cli_name_output (options, input);
  g_autoptr (GError) error = NULL;
  gboolean skips = options->skip_existing && g_file_test (output, G_FILE_TEST_IS_REGULAR),
           fails = !skips && !sc_job_run (&batch->run, input, output, &error);
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&batch->lock);

  if (batch->run.most_pixels > 0 && lacks_memory (error))
    {
      g_queue_push_tail (&batch->put_off, input);
      return;
    }
  if (fails)
    sc_print_failure (input, error, options->json);
  ++*(skips ? &batch->skipped : fails ? &batch->failed : &batch->done);
  batch->misused += g_error_matches (error, SC_ERROR, SC_ERROR_USAGE);
  sc_print_progress (batch->done + batch->skipped + batch->failed, batch->total);
}

static char *
take_input (Batch *batch)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&batch->lock);

  return g_queue_pop_head (&batch->waiting);
}

static gpointer
work (gpointer batch)
{
  for (char *input; (input = take_input (batch)) != NULL;)
    process (batch, input);
  return NULL;
}

/* Images that are too large to be under way with so many others are left waiting. */
static void
run_together (Batch *batch, int n_threads)
{
  GThread *threads[MOST_THREADS];

  batch->run.most_pixels = (sc_host_free_memory () - (gint64) n_threads * BYTES_A_THREAD)
                           / (WORKING_BYTES_A_PIXEL + n_threads * WAITING_BYTES_A_PIXEL);
  if (sc_host_free_memory () < FEWEST_BYTES_FOR_THREADS)
    return;
  for (int i = 0; i < n_threads; i++)
    threads[i] = g_thread_try_new ("batch", work, batch, NULL);
  for (int i = 0; i < n_threads; i++)
    g_clear_pointer (&threads[i], g_thread_join);
  while (!g_queue_is_empty (&batch->put_off))
    g_queue_push_tail (&batch->waiting, g_queue_pop_head (&batch->put_off));
  if (!g_queue_is_empty (&batch->waiting))
    sc_runner_release_memory (batch->run.runner);
}

static void
run_alone (Batch *batch)
{
  batch->run.most_pixels = 0;
  for (char *input; (input = take_input (batch)) != NULL;)
    {
      process (batch, input);
      if (!g_queue_is_empty (&batch->waiting))
        sc_runner_release_memory (batch->run.runner);
    }
}

gboolean
sc_batch_run (const ScRun *run, GError **error)
{
  const ScOptions *options = run->options;
  Batch batch = { *run, .total = (int) g_strv_length (options->inputs) };

  if (options->output_dir != NULL && !sc_make_folder (options->output_dir, error))
    return FALSE;
  for (GStrv input = options->inputs; *input != NULL; input++)
    g_queue_push_tail (&batch.waiting, *input);
  g_mutex_init (&batch.lock);
  sc_print_progress (0, batch.total);
  for (int n_threads = CLAMP ((int) g_get_num_processors (), FEWEST_THREADS, MOST_THREADS);
       n_threads > 1 && batch.waiting.length > 1; n_threads = (n_threads + 1) / 2)
    run_together (&batch, MIN (n_threads, (int) batch.waiting.length));
  run_alone (&batch);
  g_mutex_clear (&batch.lock);

  g_autofree char *summary = g_strdup_printf (_ ("%d done, %d skipped, %d failed"), batch.done,
                                              batch.skipped, batch.failed);

  if (batch.failed > 0)
    return (batch.misused == batch.failed && batch.done == 0 ? sc_fail_usage
                                                             : sc_fail) (error, "%s", summary);
  sc_print_message ("%s", summary);
  return TRUE;
}
