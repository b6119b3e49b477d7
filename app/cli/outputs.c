#include "config.h"

#include "app/cli/outputs.h"

#include <glib/gi18n.h>

#include "app/cli/names.h"
#include "app/cli/report.h"
#include "app/error.h"
#include "app/export/binder.h"
#include "app/export/inks.h"
#include "app/export/losses.h"
#include "app/folder/listing.h"
#include "app/formats/project/project.h"
#include "app/io/io.h"
#include "app/io/outputs.h"

typedef struct
{
  const char *path; /* NULL for a batch's table */
  ScExportSpec spec;
  ScBinder *binder; /* if its pages go into one file */
  int last_page;    /* a page comes again after a device's fault */
} Output;

struct ScCliOutputs
{
  ScOutputOrder order;
  GArray *all; /* of Output */
  ScOutputs *files;
  GPtrArray *paths; /* of those */
};

static void
clear_output (gpointer output)
{
  g_clear_pointer (&((Output *) output)->binder, sc_binder_free);
}

ScCliOutputs *
sc_cli_outputs_new (const ScOutputOrder *order)
{
  ScCliOutputs outputs = { *order, g_array_new (FALSE, FALSE, sizeof (Output)), sc_outputs_new (),
                           g_ptr_array_new_with_free_func (g_free) };
  ScExportSpec table = sc_export_spec_default (SC_EXPORT_MEASUREMENTS);

  g_array_set_clear_func (outputs.all, clear_output);
  for (guint i = 0; i < order->options->outputs->len; i++)
    {
      ScOutputRequest request = g_array_index (order->options->outputs, ScOutputRequest, i);
      Output output = { request.path != NULL ? request.path : order->batch_output, request.spec };

      output.spec.object = order->object;
      if (order->has_pages && sc_export_holds_pages (&output.spec))
        output.binder = sc_binder_new (&output.spec, NULL);
      g_array_append_val (outputs.all, output);
    }
  if (order->options->separations != NULL)
    g_array_append_vals (
        outputs.all,
        &(Output){ order->options->separations, sc_export_spec_default (SC_EXPORT_SEPARATIONS) },
        1);
  if (order->options->table != NULL)
    g_array_append_vals (outputs.all, &(Output){ NULL, table, sc_binder_new (&table, order->name) },
                         1);
  return g_memdup2 (&outputs, sizeof outputs);
}

void
sc_cli_outputs_free (ScCliOutputs *outputs)
{
  g_array_unref (outputs->all);
  sc_outputs_free (outputs->files);
  g_ptr_array_unref (outputs->paths);
  g_free (outputs);
}

/* Takes over `contents`, which is NULL after an error. */
static gboolean
add_file (ScCliOutputs *outputs, const char *path, GBytes *contents, const ScDocument *document,
          GError **error)
{
  g_autoptr (GBytes) owned = contents;
  ScPreset preset = sc_preset_of (document);

  g_ptr_array_add (outputs->paths, g_strdup (path));
  if (owned != NULL && !sc_is_standard_stream (path)
      && sc_export_reads (document->image, &preset, path))
    sc_fail_usage (error, _ ("An output would overwrite this input"));
  else if (owned != NULL)
    return sc_outputs_add (outputs->files, path, owned, error);
  sc_error_name_file (error, path);
  return FALSE;
}

static gboolean
add_inks (ScCliOutputs *outputs, const char *folder, const ScResult *result, GError **error)
{
  const ScOutputOrder *order = &outputs->order;
  g_autoptr (GPtrArray) masks = sc_export_encode_inks (result, error);
  g_autofree char *name = order->has_pages
                              ? sc_binder_name_page (order->input, result->document->image)
                              : g_strdup (order->input),
                  *stem = sc_is_standard_stream (name) ? NULL : sc_path_stem (name);

  if (masks == NULL || !sc_make_folder (folder, error))
    return FALSE;
  for (guint i = 0; i < masks->len; i++)
    {
      g_autofree char *path = sc_export_name_ink (result, folder, stem, i);

      if (!sc_cli_check_late_name (order->taken, path, error)
          || !add_file (outputs, path, g_bytes_ref (masks->pdata[i]), result->document, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
add_page (ScCliOutputs *outputs, const Output *output, const ScResult *result, GError **error)
{
  const ScImage *image = result->document->image;

  if (output->spec.kind == SC_EXPORT_SEPARATIONS)
    return add_inks (outputs, output->path, result, error);
  if (output->binder != NULL)
    return sc_binder_add (output->binder, result, error);
  if (!outputs->order.has_pages)
    return add_file (outputs, output->path, sc_export_encode (result, &output->spec, error),
                     result->document, error);
  if (sc_is_standard_stream (output->path))
    return sc_fail_usage (error, _ ("Several pages are written as TIFF or CSV"));

  g_autofree char *path = sc_binder_name_page (output->path, image);
  return sc_cli_check_late_name (outputs->order.taken, path, error)
         && add_file (outputs, path, sc_export_encode (result, &output->spec, error),
                      result->document, error);
}

static void
note_losses (const Output *output, const ScResult *result)
{
  ScPreset preset = sc_preset_of (result->document);
  g_autofree char *losses = sc_export_describe_losses (result->document, &preset, &output->spec);

  if (sc_export_loses_alpha (result, &output->spec))
    sc_print_note (output->path, _ ("The format has no transparency, so the background is white."));
  if (losses != NULL)
    sc_print_note (output->path, losses);
}

gboolean
sc_cli_outputs_add_page (ScCliOutputs *outputs, const ScResult *result, GError **error)
{
  int page = result->document->image->page;

  for (guint i = 0; i < outputs->all->len; i++)
    {
      Output *output = &g_array_index (outputs->all, Output, i);

      if (output->last_page != page && !add_page (outputs, output, result, error))
        return FALSE;
      if (output->last_page == 0 && output->path != NULL)
        note_losses (output, result);
      output->last_page = page;
    }
  return TRUE;
}

static gboolean
add_project (ScCliOutputs *outputs, const ScDocument *document, GError **error)
{
  const char *path = outputs->order.options->save_project;

  return path == NULL
         || add_file (
             outputs, path,
             sc_project_encode (document, sc_is_standard_stream (path) ? NULL : path, NULL, error),
             document, error);
}

gboolean
sc_cli_outputs_commit (ScCliOutputs *outputs, const ScDocument *document, GPtrArray *tables,
                       GError **error)
{
  const Output *all = (const Output *) outputs->all->data;

  for (guint i = 0; i < outputs->all->len; i++)
    if (all[i].binder != NULL && all[i].path != NULL
        && !add_file (outputs, all[i].path, sc_binder_finish (all[i].binder), document, error))
      return FALSE;
  if (!add_project (outputs, document, error) || !sc_outputs_commit (outputs->files, error))
    return FALSE;
  sc_folder_note_exports (outputs->paths, document->image->path);
  if (outputs->order.options->table != NULL)
    sc_binder_share_tables (all[outputs->all->len - 1].binder, tables);
  return TRUE;
}
