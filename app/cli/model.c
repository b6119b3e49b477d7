#include "config.h"

#include "app/cli/model.h"

#include <glib/gi18n.h>

#include "app/cli/report.h"
#include "app/model/download.h"

static void
show_progress (goffset done, goffset total, gpointer data G_GNUC_UNUSED)
{
  g_autofree char *done_text = g_format_size (done);
  g_autofree char *total_text = g_format_size (total);

  sc_print_status (_ ("%s of %s"), done_text, total_text);
}

gboolean
sc_cli_download_model (const ScOptions *options, GError **error)
{
  const ScModelInfo *model = sc_model_info ();
  g_autofree char *size = g_format_size (model->size);
  g_autofree char *path = sc_model_path (options->model);
  g_autofree char *shown = g_filename_display_name (path);

  if (!sc_model_is_installed (options->model))
    sc_print_message (_ ("Downloading %s by %s (%s, licensed under %s)"), model->name,
                      model->publisher, size, model->license);
  if (!sc_model_download (options->model, show_progress, NULL, NULL, error))
    return FALSE;
  sc_print_message (_ ("The model is checked and ready at %s"), shown);
  return TRUE;
}
