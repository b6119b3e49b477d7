/* Every way into the window: dialog, command line, drop, paste and the sample. */
#include "config.h"

#include <glib/gi18n.h>

#include "app/error.h"
#include "app/files/decode.h"
#include "ui/window/dialogs.h"
#include "ui/window/sample.h"
#include "ui/window/window-private.h"

/* One of `file` and `texture` is set; with neither, it is the sample. */
typedef struct
{
  GFile *file;
  GdkTexture *texture;
} Source;

static void
free_source (gpointer data)
{
  Source *source = data;

  g_clear_object (&source->file);
  g_clear_object (&source->texture);
  g_free (source);
}

static ScImage *
read_image (const Source *source, GCancellable *cancellable, GError **error)
{
  if (source->file != NULL && g_file_peek_path (source->file) != NULL)
    return sc_image_load (g_file_peek_path (source->file), NULL, error);

  g_autoptr (GBytes) contents = source->file != NULL
                                    ? g_file_load_bytes (source->file, cancellable, NULL, error)
                                    : gdk_texture_save_to_png_bytes (source->texture);
  return contents != NULL ? sc_image_adopt (contents, NULL, NULL, error) : NULL;
}

static ScDocument *
read_document (const Source *source, GCancellable *cancellable, GError **error)
{
  if (source->file == NULL && source->texture == NULL)
    return sc_sample_load (error);

  g_autoptr (ScImage) image = read_image (source, cancellable, error);
  return image != NULL ? sc_document_new (image) : NULL;
}

static void
read_in_thread (GTask *task, gpointer object G_GNUC_UNUSED, gpointer source,
                GCancellable *cancellable)
{
  GError *error = NULL;
  ScDocument *document = read_document (source, cancellable, &error);

  if (document != NULL)
    g_task_return_pointer (task, document, (GDestroyNotify) sc_document_unref);
  else
    g_task_return_error (task, error);
}

static char *
name_of (const Source *source)
{
  if (source->file == NULL)
    return g_strdup (source->texture != NULL ? _ ("Pasted Image") : _ ("Sample"));

  g_autofree char *name = g_file_get_basename (source->file);
  return g_filename_display_name (name);
}

static void
on_read (GObject *object G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  g_autoptr (ScWindow) self = data;
  const Source *source = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  g_autoptr (ScDocument) document = g_task_propagate_pointer (G_TASK (result), &error);

  if (!sc_window_end_work (self))
    return;
  if (document == NULL)
    {
      sc_window_show_error (self, _ ("Could Not Open the Image"), error);
      return;
    }
  g_free (self->name);
  g_free (self->path);
  self->name = name_of (source);
  self->path = source->file != NULL ? g_file_get_path (source->file) : NULL;
  sc_session_open (self->session, document);
}

/* The latest request wins, however long the earlier ones take. */
static void
open_source (ScWindow *self, GFile *file, GdkTexture *texture)
{
  Source *source = g_new0 (Source, 1);

  g_set_object (&source->file, file);
  g_set_object (&source->texture, texture);
  g_cancellable_cancel (self->opening);
  g_clear_object (&self->opening);
  self->opening = g_cancellable_new ();

  g_autoptr (GTask) task = g_task_new (NULL, self->opening, on_read, sc_window_begin_work (self));
  g_task_set_task_data (task, source, free_source);
  g_task_run_in_thread (task, read_in_thread);
}

void
sc_window_open_file (ScWindow *self, GFile *file)
{
  open_source (self, file, NULL);
}

void
sc_window_open_sample (ScWindow *self)
{
  open_source (self, NULL, NULL);
}

static void
on_file_chosen (GtkWindow *window, GFile *file, gpointer data G_GNUC_UNUSED)
{
  sc_window_open_file (SC_WINDOW (window), file);
}

void
sc_window_choose_file (ScWindow *self)
{
  GtkFileFilter *filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, _ ("Images"));
  gtk_file_filter_add_mime_type (filter, "image/*");
  sc_dialog_open (GTK_WINDOW (self), _ ("Open Image"), filter, on_file_chosen, NULL);
}

static gboolean
open_value (ScWindow *self, const GValue *value)
{
  if (G_VALUE_HOLDS (value, G_TYPE_FILE))
    open_source (self, g_value_get_object (value), NULL);
  else
    open_source (self, NULL, g_value_get_object (value));
  return TRUE;
}

static void
on_pasted (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autoptr (ScWindow) self = data;
  const GValue *value = gdk_clipboard_read_value_finish (GDK_CLIPBOARD (clipboard), result, NULL);

  if (!sc_window_end_work (self))
    return;
  if (value != NULL)
    open_value (self, value);
  else
    sc_window_toast (self, _ ("The clipboard holds no image"));
}

void
sc_window_paste (ScWindow *self)
{
  GdkClipboard *clipboard = gtk_widget_get_clipboard (GTK_WIDGET (self));
  GdkContentFormats *formats = gdk_clipboard_get_formats (clipboard);
  gboolean has_file = gdk_content_formats_contain_mime_type (formats, "text/uri-list");
  gboolean has_pixels = gdk_content_formats_contain_mime_type (formats, "image/png");

  gdk_clipboard_read_value_async (clipboard,
                                  has_file && !has_pixels ? G_TYPE_FILE : GDK_TYPE_TEXTURE,
                                  G_PRIORITY_DEFAULT, NULL, on_pasted, sc_window_begin_work (self));
}

void
sc_window_accept_drops (ScWindow *self)
{
  GtkDropTarget *target = gtk_drop_target_new (G_TYPE_INVALID, GDK_ACTION_COPY);

  gtk_drop_target_set_gtypes (target, (GType[]){ G_TYPE_FILE, GDK_TYPE_TEXTURE }, 2);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (open_value), self);
  gtk_widget_add_controller (GTK_WIDGET (self->toasts), GTK_EVENT_CONTROLLER (target));
}
