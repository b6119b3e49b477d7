#include "config.h"

#include <glib/gi18n.h>

#include "app/cli/batch.h"
#include "app/cli/model.h"
#include "app/cli/report.h"
#include "app/error.h"
#include "app/formats/palette/palette-file.h"
#include "app/formats/project/open.h"
#include "app/init.h"

#define EXIT_USAGE 2

static gboolean
process (const ScOptions *options, GError **error)
{
  g_autoptr (ScDocument) recipe = NULL;
  g_autoptr (GBytes) palette = NULL;

  if (!sc_batch_check_names (options, error)
      || (options->recipe != NULL && (recipe = sc_recipe_load (options->recipe, error)) == NULL)
      || (options->palette != NULL
          && (palette = sc_palette_load (options->palette, error)) == NULL))
    return FALSE;

  g_autoptr (ScEngine) engine = sc_engine_new (options->device);
  ScRun run = { options, recipe, palette, engine };

  if (options->output_dir == NULL && options->inputs[1] == NULL)
    return sc_job_run (&run, options->inputs[0], NULL, error);
  return sc_batch_run (&run, error);
}

int
main (int argc, char **argv)
{
  sc_init (argv[0]);

  g_autoptr (GError) error = NULL;
  g_autoptr (ScOptions) options = sc_options_parse (argc, argv, &error);

  if (options != NULL && options->version)
    g_print ("seedcut-cli %s\n", SC_VERSION);
  else if (options != NULL && options->list_devices)
    sc_print_devices (options->json);
  else if (options != NULL && options->download_model)
    sc_cli_download_model (options, &error);
  else if (options != NULL)
    process (options, &error);

  if (error == NULL)
    return EXIT_SUCCESS;
  sc_print_message ("%s", error->message);
  if (g_error_matches (error, SC_ERROR, SC_ERROR_IMAGE_MISSING))
    sc_print_message (_ ("Say where it is with --image"));
  return g_error_matches (error, SC_ERROR, SC_ERROR_USAGE) ? EXIT_USAGE : EXIT_FAILURE;
}
