/* Every way out of the window: files and the clipboard. */
#include "config.h"

#include <glib/gi18n.h>

#include "ui/window/dialogs.h"
#include "ui/window/export-dialog.h"
#include "ui/window/window-private.h"

static void
on_exported (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (ScWindow) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) contents = sc_session_export_finish (SC_SESSION (session), result, &error);

  if (!sc_window_end_work (self))
    return;
  if (contents != NULL)
    sc_window_toast (self, _ ("Exported"));
  else
    sc_window_show_error (self, _ ("Could Not Export"), error);
}

static void
on_target_chosen (GtkWindow *window, GFile *file, gpointer kind)
{
  ScWindow *self = SC_WINDOW (window);
  const char *path = g_file_peek_path (file);
  ScExportSpec spec = sc_export_spec_default (GPOINTER_TO_INT (kind));
  g_autoptr (GError) error = NULL;

  if (sc_export_adopt_name (&spec, path, &error))
    sc_session_export_async (self->session, &spec, path, NULL, on_exported,
                             sc_window_begin_work (self));
  else
    sc_window_show_error (self, _ ("Could Not Export"), error);
}

void
sc_window_export (ScWindow *self, ScExportKind kind)
{
  const ScDocument *document = sc_session_get_document (self->session);
  ScExportSpec spec = sc_export_spec_default (kind);
  g_autofree char *stem = sc_window_get_stem (self),
                  *name = sc_export_suggest_name (document, &spec, stem);

  sc_dialog_save (GTK_WINDOW (self), _ ("Export As"), document->image->path, name, on_target_chosen,
                  GINT_TO_POINTER (kind));
}

void
sc_window_show_export_dialog (ScWindow *self)
{
  g_autofree char *stem = sc_window_get_stem (self);

  sc_export_dialog_present (GTK_WINDOW (self), self->session, stem);
}

static void
on_encoded_for_clipboard (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (ScWindow) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) png = sc_session_export_finish (SC_SESSION (session), result, &error);

  if (!sc_window_end_work (self))
    return;
  if (png == NULL)
    {
      sc_window_show_error (self, _ ("Could Not Copy"), error);
      return;
    }

  g_autoptr (GdkContentProvider) content = gdk_content_provider_new_for_bytes ("image/png", png);
  gdk_clipboard_set_content (gtk_widget_get_clipboard (GTK_WIDGET (self)), content);
  sc_window_toast (self, _ ("Copied to the clipboard"));
}

void
sc_window_copy (ScWindow *self)
{
  ScExportSpec spec = sc_export_spec_default (SC_EXPORT_RESULT);

  sc_session_export_async (self->session, &spec, NULL, NULL, on_encoded_for_clipboard,
                           sc_window_begin_work (self));
}
