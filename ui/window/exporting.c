#include "config.h"

#include "ui/window/exporting.h"

#include <glib/gi18n.h>

#include "app/io/io.h"
#include "ui/dialogs.h"
#include "ui/window/export-dialog.h"

/* The shell's data under this key is the kind whose name is being asked for. */
#define CHOSEN_KIND "export-kind"

static char *
get_stem (ScShell *shell)
{
  return sc_path_stem (sc_workspace_get_name (sc_shell_get_workspace (shell)));
}

/* A stack has one table. */
static ScExportSpec
choose_spec (ScShell *shell, ScExportKind kind)
{
  ScExportSpec spec = sc_export_spec_default (kind);

  spec.all_pages =
      kind == SC_EXPORT_MEASUREMENTS && sc_shell_get_document (shell)->image->n_pages > 1;
  return spec;
}

/* Returns NULL if there is nothing more to do. */
static GBytes *
finish (ScShell *shell, GAsyncResult *result, const char *heading)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) contents =
      sc_session_export_finish (sc_shell_get_session (shell), result, &error);

  if (!sc_shell_end_work (shell))
    return NULL;
  if (contents == NULL)
    sc_shell_show_error (shell, heading, error);
  return g_steal_pointer (&contents);
}

static void
on_exported (GObject *session G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  g_autoptr (ScShell) shell = data;
  g_autoptr (GBytes) contents = finish (shell, result, _ ("Could Not Export"));

  if (contents != NULL)
    sc_shell_toast (shell, _ ("Exported"));
}

static void
on_target_chosen (GFile *file, gpointer shell)
{
  const char *path = g_file_peek_path (file);
  ScExportSpec spec = choose_spec (shell, GPOINTER_TO_INT (g_object_get_data (shell, CHOSEN_KIND)));
  g_autoptr (GError) error = NULL;

  if (sc_export_adopt_name (&spec, path, &error))
    sc_session_export_async (sc_shell_get_session (shell), &spec, path, FALSE,
                             sc_shell_offer_cancel (shell, _ ("Exporting…")), on_exported,
                             sc_shell_begin_work (shell));
  else
    sc_shell_show_error (shell, _ ("Could Not Export"), error);
}

void
sc_export_directly (ScShell *shell, ScExportKind kind)
{
  const ScDocument *document = sc_shell_get_document (shell);
  ScExportSpec spec = choose_spec (shell, kind);
  g_autofree char *stem = get_stem (shell), *name = sc_export_suggest_name (document, &spec, stem);

  g_object_set_data (G_OBJECT (shell), CHOSEN_KIND, GINT_TO_POINTER (kind));
  sc_dialog_save (sc_shell_get_window (shell), _ ("Export As"), document->image->path, name,
                  on_target_chosen, shell);
}

void
sc_export_by_dialog (ScShell *shell)
{
  g_autofree char *stem = get_stem (shell);

  sc_export_dialog_present (sc_shell_get_window (shell), sc_shell_get_session (shell), stem);
}

void
sc_export_again (ScShell *shell)
{
  sc_export_by_dialog (shell);
}

void
sc_export_all_by_dialog (ScShell *shell)
{
  sc_export_dialog_present_all (sc_shell_get_window (shell), sc_shell_get_workspace (shell));
}

static void
on_encoded_for_clipboard (GObject *session G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  g_autoptr (ScShell) shell = data;
  g_autoptr (GBytes) png = finish (shell, result, _ ("Could Not Copy"));

  if (png == NULL)
    return;

  g_autoptr (GdkContentProvider) content = gdk_content_provider_new_for_bytes ("image/png", png);

  gdk_clipboard_set_content (gtk_widget_get_clipboard (GTK_WIDGET (sc_shell_get_window (shell))),
                             content);
  sc_shell_toast (shell, _ ("Copied to the clipboard"));
}

void
sc_export_to_clipboard (ScShell *shell)
{
  ScExportSpec spec = sc_export_spec_default (SC_EXPORT_RESULT);

  sc_session_export_async (sc_shell_get_session (shell), &spec, NULL, FALSE,
                           sc_shell_offer_cancel (shell, _ ("Copying…")), on_encoded_for_clipboard,
                           sc_shell_begin_work (shell));
}
