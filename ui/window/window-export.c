/* Every way out of the window: files and the clipboard. */
#include "config.h"

#include <glib/gi18n.h>

#include "app/error.h"
#include "ui/window/dialogs.h"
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
  ScExportSpec spec = { .kind = GPOINTER_TO_INT (kind) };
  g_autoptr (GError) error = NULL;

  if (path == NULL)
    sc_fail (&error, _ ("Choose a folder on this computer"));
  else if (sc_export_adopt_name (&spec, path, &error))
    sc_session_export_async (self->session, &spec, path, NULL, on_exported,
                             sc_window_begin_work (self));
  if (error != NULL)
    sc_window_show_error (self, _ ("Could Not Export"), error);
}

void
sc_window_export (ScWindow *self, ScExportKind kind)
{
  static const char *const suffixes[] = {
    [SC_EXPORT_RESULT] = "cutout", [SC_EXPORT_MASK] = "mask", [SC_EXPORT_STROKES] = "strokes"
  };
  const char *dot = strrchr (self->name, '.');
  g_autofree char *name = g_strdup_printf (
      "%.*s-%s.png", (int) (dot != NULL ? dot - self->name : (int) strlen (self->name)), self->name,
      suffixes[kind]);

  sc_dialog_save (GTK_WINDOW (self), _ ("Export"), self->path, name, on_target_chosen,
                  GINT_TO_POINTER (kind));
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
  ScExportSpec spec = { .kind = SC_EXPORT_RESULT, .format = SC_FORMAT_PNG };

  sc_session_export_async (self->session, &spec, NULL, NULL, on_encoded_for_clipboard,
                           sc_window_begin_work (self));
}
