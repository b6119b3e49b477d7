#include "config.h"

#include "app/cli/batch.h"

#include <glib/gi18n.h>

#include "app/cli/names.h"
#include "app/cli/report.h"
#include "app/error.h"
#include "app/export/sheet.h"
#include "app/io/io.h"
#include "app/io/outputs.h"
#include "gpu/core/host-memory.h"

#define FEWEST_THREADS 3
#define MOST_THREADS 32
/* Each holds its image on the device until it is encoded. */
#define MOST_RESULTS 6

/* Generous guesses of what the one image that has the device needs, and each that is under way. */
#define WORKING_BYTES_A_PIXEL 120
#define RESULT_BYTES_A_PIXEL 60
#define DECODED_BYTES_A_PIXEL 24
#define BYTES_A_THREAD (64 << 20)
/* A thread's stack outlives it, and would be missed by an image that only just fits. */
#define FEWEST_BYTES_FOR_THREADS ((gint64) 2 << 30)

typedef struct
{
  ScRun run;
  GMutex lock;
  GQueue waiting, put_off; /* of inputs */
  GHashTable *tables;      /* for each input that is done, its pages' */
  gboolean needs_paths;    /* to tell the inputs apart in the table */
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
  g_autofree char *name = batch->needs_paths ? sc_path_display (input) : NULL;
  g_autoptr (GPtrArray) tables = g_ptr_array_new_with_free_func ((GDestroyNotify) sc_table_unref);
  g_autoptr (GError) error = NULL;
  gboolean skips = options->skip_existing && g_file_test (output, G_FILE_TEST_IS_REGULAR),
           fails =
               !skips
               && !sc_job_run (&batch->run, input, &(ScBatchPart){ output, name, tables }, &error);
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&batch->lock);

  if (batch->run.most_pixels > 0 && lacks_memory (error))
    {
      g_queue_push_tail (&batch->put_off, input);
      return;
    }
  g_hash_table_insert (batch->tables, input, g_steal_pointer (&tables));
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
  int results = MIN (n_threads, MOST_RESULTS);

  batch->run.most_pixels = (sc_host_free_memory () - (gint64) n_threads * BYTES_A_THREAD)
                           / (WORKING_BYTES_A_PIXEL + results * RESULT_BYTES_A_PIXEL
                              + (n_threads - results) * DECODED_BYTES_A_PIXEL);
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

static gboolean
names_repeat (GStrv inputs)
{
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (; *inputs != NULL; inputs++)
    if (!g_hash_table_add (names, g_path_get_basename (*inputs)))
      return TRUE;
  return FALSE;
}

/* In the inputs' order, whichever was done first. */
static gboolean
write_table (const Batch *batch, GError **error)
{
  const ScOptions *options = batch->run.options;
  g_autoptr (GPtrArray) all = g_ptr_array_new ();

  if (options->table == NULL || batch->done == 0)
    return TRUE;
  for (GStrv input = options->inputs; *input != NULL; input++)
    g_ptr_array_extend (all, g_hash_table_lookup (batch->tables, *input), NULL, NULL);

  g_autoptr (GBytes) sheet =
      sc_sheet_encode ((ScTable *const *) all->pdata, all->len, SC_SHEET_CSV);
  return sc_write_file (options->table, sheet, error);
}

gboolean
sc_batch_run (const ScRun *run, GError **error)
{
  const ScOptions *options = run->options;
  g_autoptr (GHashTable) tables =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GAsyncQueue) permits = g_async_queue_new ();
  Batch batch = { *run, .tables = tables, .needs_paths = names_repeat (options->inputs),
                  .total = (int) g_strv_length (options->inputs) };

  if (options->output_dir != NULL && !sc_make_folder (options->output_dir, error))
    return FALSE;
  for (GStrv input = options->inputs; *input != NULL; input++)
    g_queue_push_tail (&batch.waiting, *input);
  for (int i = 0; i < MOST_RESULTS; i++)
    g_async_queue_push (permits, &batch);
  batch.run.permits = permits;
  g_mutex_init (&batch.lock);
  sc_print_progress (0, batch.total);
  for (int n_threads = CLAMP ((int) g_get_num_processors (), FEWEST_THREADS, MOST_THREADS);
       n_threads > 1 && batch.waiting.length > 1; n_threads = (n_threads + 1) / 2)
    run_together (&batch, MIN (n_threads, (int) batch.waiting.length));
  run_alone (&batch);
  g_mutex_clear (&batch.lock);
  return write_table (&batch, error)
         && sc_print_summary (batch.done, batch.skipped, batch.failed, batch.misused, error);
}
