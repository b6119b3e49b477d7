#include "config.h"

#include "app/cli/batch.h"

#include <glib/gi18n.h>

#include "app/cli/prompts.h"
#include "app/cli/report.h"
#include "app/error.h"
#include "app/io/io.h"

/* Encoding is the slowest part, and each image under way holds its result on the device. */
#define FEWEST_THREADS 3
#define MOST_THREADS 6

typedef struct
{
  const ScRun *run;
  GMutex lock;
  int total, next, done, skipped, failed, misused;
} Batch;

static char *
name_output (const ScOptions *options, const char *input)
{
  if (options->output_dir == NULL)
    return NULL;

  g_autofree char *stem = sc_path_stem (input);
  g_autofree char *name = g_strconcat (
      stem, ".", sc_export_extension (&g_array_index (options->outputs, ScOutputRequest, 0).spec),
      NULL);

  return g_build_filename (options->output_dir, name, NULL);
}

/* `taken` leads from a file to the input that writes it, or to NULL for a file that is read. */
static void
note_input (GHashTable *taken, const char *path)
{
  if (path != NULL)
    g_hash_table_insert (taken, sc_file_identity (path), NULL);
}

static gboolean
claim_output (GHashTable *taken, const char *path, const char *input, GError **error)
{
  g_autofree char *key = sc_file_identity (path);
  gpointer other = NULL;

  if (!g_hash_table_lookup_extended (taken, key, NULL, &other))
    return g_hash_table_insert (taken, g_steal_pointer (&key), (gpointer) input);
  if (other == NULL)
    sc_fail_usage (error, _ ("An output would overwrite this input"));
  else if (other == input)
    sc_fail_usage (error, _ ("Two outputs have this name"));
  else
    {
      g_autofree char *first = g_filename_display_name (other),
                      *second = g_filename_display_name (input);

      sc_fail_usage (error, _ ("Both %s and %s would be written here"), first, second);
    }
  sc_error_name_file (error, path);
  return FALSE;
}

gboolean
sc_batch_check_names (const ScOptions *options, GError **error)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  note_input (taken, options->palette);
  note_input (taken, options->recipe);
  note_input (taken, options->classes);
  for (GStrv input = options->inputs; *input != NULL; input++)
    {
      g_autofree char *seeds = sc_cli_find_layer (options->seeds, *input),
                      *mask = sc_cli_find_layer (options->from_mask, *input),
                      *objects = sc_cli_find_objects (options->objects, *input);

      /* A project may be saved over itself, and the job guards the image. */
      if (options->save_project == NULL || !sc_same_file (options->save_project, *input))
        note_input (taken, *input);
      note_input (taken, seeds);
      note_input (taken, mask);
      note_input (taken, objects);
    }
  for (GStrv input = options->inputs; *input != NULL; input++)
    for (guint i = 0; i < options->outputs->len; i++)
      {
        g_autofree char *in_batch = name_output (options, *input);

        if (!claim_output (taken,
                           in_batch != NULL
                               ? in_batch
                               : g_array_index (options->outputs, ScOutputRequest, i).path,
                           *input, error))
          return FALSE;
      }
  return options->save_project == NULL
         || claim_output (taken, options->save_project, options->inputs[0], error);
}

static void
process (Batch *batch, const char *input)
{
  const ScOptions *options = batch->run->options;
  g_autofree char *output = name_output (options, input);
  g_autoptr (GError) error = NULL;
  gboolean skips = options->skip_existing && g_file_test (output, G_FILE_TEST_IS_REGULAR);

  if (!skips && !sc_job_run (batch->run, input, output, &error))
    sc_print_failure (input, error, options->json);

  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&batch->lock);

  ++*(skips ? &batch->skipped : error != NULL ? &batch->failed : &batch->done);
  batch->misused += g_error_matches (error, SC_ERROR, SC_ERROR_USAGE);
  sc_print_progress (batch->done + batch->skipped + batch->failed, batch->total);
}

static gpointer
work (gpointer data)
{
  Batch *batch = data;

  for (int i; (i = g_atomic_int_add (&batch->next, 1)) < batch->total;)
    process (batch, batch->run->options->inputs[i]);
  return NULL;
}

gboolean
sc_batch_run (const ScRun *run, GError **error)
{
  const ScOptions *options = run->options;
  Batch batch = { run, .total = (int) g_strv_length (options->inputs) };
  int n_threads =
      MIN (CLAMP ((int) g_get_num_processors (), FEWEST_THREADS, MOST_THREADS), batch.total);
  GThread *threads[MOST_THREADS];

  if (options->output_dir != NULL && !sc_make_folder (options->output_dir, error))
    return FALSE;
  g_mutex_init (&batch.lock);
  sc_print_progress (0, batch.total);
  for (int i = 0; i < n_threads; i++)
    threads[i] = g_thread_new ("batch", work, &batch);
  for (int i = 0; i < n_threads; i++)
    g_thread_join (threads[i]);
  g_mutex_clear (&batch.lock);

  g_autofree char *summary = g_strdup_printf (_ ("%d done, %d skipped, %d failed"), batch.done,
                                              batch.skipped, batch.failed);

  if (batch.failed > 0)
    return (batch.misused == batch.failed && batch.done == 0 ? sc_fail_usage
                                                             : sc_fail) (error, "%s", summary);
  sc_print_message ("%s", summary);
  return TRUE;
}
