#include "config.h"

#include <glib/gi18n.h>

#include "app/cli/arguments.h"
#include "app/cli/batch.h"
#include "app/cli/dataset.h"
#include "app/cli/finishing.h"
#include "app/cli/model.h"
#include "app/cli/names.h"
#include "app/cli/process.h"
#include "app/cli/report.h"
#include "app/error.h"
#include "app/formats/labels/class-file.h"
#include "app/formats/palette/palette-file.h"
#include "app/formats/project/open.h"
#include "app/init.h"

#define EXIT_USAGE 2

static void
on_runner_event (ScRunnerEvent event, const char *reason, gpointer data G_GNUC_UNUSED)
{
  if (event == SC_RUNNER_FELL_BACK)
    sc_print_message (_ ("The CPU takes over: %s"), reason);
}

static gboolean
write_all (const ScRun *run, GError **error)
{
  const ScOptions *options = run->options;

  if (options->writes_dataset)
    return sc_cli_write_dataset (run, error);
  if (options->output_dir == NULL && options->table == NULL && options->inputs[1] == NULL)
    return sc_job_run (run, options->inputs[0], &(ScBatchPart){ 0 }, error);
  return sc_batch_run (run, error);
}

static gboolean
process (ScOptions *options, GError **error)
{
  g_autoptr (ScDocument) recipe = NULL;
  g_autoptr (GBytes) palette = NULL;
  g_auto (GStrv) classes = NULL;

  if ((options->recipe != NULL && (recipe = sc_recipe_load (options->recipe, error)) == NULL)
      || (options->classes != NULL
          && (classes = sc_class_file_load (options->classes, error)) == NULL)
      || (options->palette != NULL && (palette = sc_palette_load (options->palette, error)) == NULL)
      || !sc_finishing_prepare (options, recipe, error))
    return FALSE;

  g_autoptr (ScInputs) inputs = sc_inputs_new (options, (const char *const *) classes, error);
  g_autoptr (GHashTable) taken =
      inputs != NULL ? sc_cli_check_names (options, inputs, error) : NULL;

  if (taken == NULL)
    return FALSE;

  g_autoptr (ScRunner) runner = sc_runner_new (&(ScRunnerOptions){
      options->device, .strict = options->device != SC_DEVICE_AUTO, .notify = on_runner_event });
  ScRun run = { options, recipe, palette, classes, runner, inputs, taken };

  sc_embedder_set_model (sc_runner_get_embedder (runner), options->model);
  return write_all (&run, error) && sc_inputs_check (inputs, error);
}

int
main (int argc, char **argv)
{
  sc_process_prepare ();
  sc_init (argv[0]);

  g_autoptr (GError) error = NULL;
  g_autoptr (ScOptions) options = sc_arguments_parse (argc, argv, &error);

  if (options != NULL && options->version)
    g_print ("seedcut-cli %s\n", SC_VERSION);
  else if (options != NULL && options->list_devices)
    sc_print_devices (options->json);
  else if (options != NULL && options->download_model)
    sc_cli_download_model (options, &error);
  else if (options != NULL)
    process (options, &error);

  if (error == NULL && sc_print_finish (&error))
    return EXIT_SUCCESS;
  sc_print_message ("%s", error->message);
  if (g_error_matches (error, SC_ERROR, SC_ERROR_IMAGE_MISSING))
    sc_print_message (_ ("Say where it is with --image"));
  if (g_error_matches (error, SC_ERROR, SC_ERROR_DAMAGED))
    sc_print_message (_ ("Open it anyway with --allow-damage"));
  return g_error_matches (error, SC_ERROR, SC_ERROR_USAGE) ? EXIT_USAGE : EXIT_FAILURE;
}
