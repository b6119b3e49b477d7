#include "config.h"

#include "ui/window/transfer.h"

#include <glib/gi18n.h>

#include "ui/window/opening.h"

/* The first that is offered is taken, so those that lose nothing come first. */
static const char *const image_types[] = {
  "image/png",  "image/tiff", "image/jxl",  "image/heif", "image/heic",
  "image/avif", "image/webp", "image/jpeg", "image/bmp",  "image/gif",
};

static void
on_received (GObject *object, GAsyncResult *result, gpointer deserializer)
{
  GError *error = NULL;

  if (g_output_stream_splice_finish (G_OUTPUT_STREAM (object), result, &error) < 0)
    {
      gdk_content_deserializer_return_error (deserializer, error);
      return;
    }
  g_value_take_boxed (gdk_content_deserializer_get_value (deserializer),
                      g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (object)));
  gdk_content_deserializer_return_success (deserializer);
}

static void
receive_bytes (GdkContentDeserializer *deserializer)
{
  g_autoptr (GOutputStream) memory = g_memory_output_stream_new_resizable ();

  g_output_stream_splice_async (
      memory, gdk_content_deserializer_get_input_stream (deserializer),
      G_OUTPUT_STREAM_SPLICE_CLOSE_SOURCE | G_OUTPUT_STREAM_SPLICE_CLOSE_TARGET,
      gdk_content_deserializer_get_priority (deserializer),
      gdk_content_deserializer_get_cancellable (deserializer), on_received, deserializer);
}

static void
register_image_types (void)
{
  static gboolean registered;

  for (gsize i = 0; !registered && i < G_N_ELEMENTS (image_types); i++)
    gdk_content_register_deserializer (image_types[i], G_TYPE_BYTES, receive_bytes, NULL, NULL);
  registered = TRUE;
}

/* Returns FALSE if the value holds nothing. */
static gboolean
open_value (ScShell *shell, const GValue *value)
{
  GFile *file = G_VALUE_HOLDS (value, G_TYPE_FILE) ? g_value_get_object (value) : NULL;
  GBytes *contents = G_VALUE_HOLDS (value, G_TYPE_BYTES) ? g_value_get_boxed (value) : NULL;

  if (file == NULL && (contents == NULL || g_bytes_get_size (contents) == 0))
    return FALSE;
  sc_open_source (shell,
                  &(ScSource){ .file = file, .contents = contents, .name = _ ("Pasted Image") });
  return TRUE;
}

static void
on_pasted (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autoptr (ScShell) shell = data;
  const GValue *value = gdk_clipboard_read_value_finish (GDK_CLIPBOARD (clipboard), result, NULL);

  if (sc_shell_end_work (shell) && (value == NULL || !open_value (shell, value)))
    sc_shell_toast (shell, _ ("The clipboard holds no image"));
}

void
sc_transfer_paste (ScShell *shell)
{
  GdkClipboard *clipboard = gtk_widget_get_clipboard (GTK_WIDGET (sc_shell_get_window (shell)));
  GType type = G_TYPE_FILE;

  register_image_types ();
  for (gsize i = 0; i < G_N_ELEMENTS (image_types); i++)
    if (gdk_content_formats_contain_mime_type (gdk_clipboard_get_formats (clipboard),
                                               image_types[i]))
      type = G_TYPE_BYTES;
  gdk_clipboard_read_value_async (clipboard, type, G_PRIORITY_DEFAULT, NULL, on_pasted,
                                  sc_shell_begin_work (shell));
}

void
sc_transfer_accept_drops (ScShell *shell, GtkWidget *widget)
{
  GtkDropTarget *target = gtk_drop_target_new (G_TYPE_INVALID, GDK_ACTION_COPY);

  register_image_types ();
  gtk_drop_target_set_gtypes (target, (GType[]){ G_TYPE_FILE, G_TYPE_BYTES }, 2);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (open_value), shell);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (target));
}
