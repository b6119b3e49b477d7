#include "config.h"

#include <glib/gi18n.h>

#include "app/chain/pipeline.h"
#include "app/cli/options.h"
#include "app/cli/report.h"
#include "app/error.h"
#include "app/files/decode.h"
#include "app/files/io.h"
#include "app/files/marks.h"
#include "app/init.h"

#define EXIT_USAGE 2

static ScDocument *
read_document (const ScOptions *options, const char *input, GError **error)
{
  g_autoptr (ScImage) image = sc_image_load (input, error);
  if (image == NULL)
    return NULL;

  g_autoptr (ScDocument) document = sc_document_new (image);
  if (!sc_options_apply (options, document, error))
    return NULL;
  if (options->seeds != NULL)
    {
      sc_document_take_base_seeds (document, sc_seeds_load (options->seeds, image, error));
      if (document->base_seeds == NULL)
        return NULL;
    }
  if (image->note != NULL)
    {
      g_autofree char *name = g_filename_display_name (input);
      sc_print_message ("%s: %s", name, image->note);
    }
  return g_steal_pointer (&document);
}

static ScResult *
compute (ScDeviceChoice choice, ScDocument *document, GError **error)
{
  g_autoptr (ScDevice) device = sc_device_open (choice, choice == SC_DEVICE_CUDA ? error : NULL);
  g_autoptr (ScPipeline) pipeline = device != NULL ? sc_pipeline_new (device) : NULL;

  return pipeline != NULL ? sc_pipeline_run (pipeline, document, NULL, error) : NULL;
}

static gboolean
write_outputs (const ScOptions *options, const ScResult *result, GError **error)
{
  g_autoptr (ScOutputs) outputs = sc_outputs_new ();

  for (guint i = 0; i < options->outputs->len; i++)
    {
      const ScOutputRequest *request = &g_array_index (options->outputs, ScOutputRequest, i);
      g_autoptr (GBytes) contents = sc_export_encode (result, &request->spec, error);
      if (contents == NULL)
        sc_error_name_file (error, request->path);
      if (contents == NULL || !sc_outputs_add (outputs, request->path, contents, error))
        return FALSE;
      if (sc_export_loses_alpha (result, &request->spec))
        sc_print_message (_ ("%s has no transparency, so the background is white"),
                          sc_format_spec (request->spec.format)->name);
    }
  return sc_outputs_commit (outputs, error);
}

static gboolean
process (const ScOptions *options, GError **error)
{
  g_autoptr (ScDocument) document = read_document (options, options->inputs[0], error);
  g_autoptr (ScResult) result =
      document != NULL ? compute (options->device, document, error) : NULL;
  if (result == NULL)
    return FALSE;

  if (options->seeds != NULL && result->scene.mask == NULL)
    {
      sc_fail (error, "%s", sc_result_explain_missing_mask (result));
      sc_error_name_file (error, options->seeds);
      return FALSE;
    }
  if (!write_outputs (options, result, error))
    return FALSE;
  if (options->json)
    sc_print_report (options->inputs[0], result);
  return TRUE;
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
  else if (options != NULL)
    process (options, &error);

  if (error == NULL)
    return EXIT_SUCCESS;
  sc_print_message ("%s", error->message);
  return g_error_matches (error, SC_ERROR, SC_ERROR_USAGE) ? EXIT_USAGE : EXIT_FAILURE;
}
