#include "config.h"

#include "ui/window/dialogs.h"
#include "ui/window/window-private.h"

G_DEFINE_FINAL_TYPE (ScWindow, sc_window, ADW_TYPE_APPLICATION_WINDOW)

void
sc_window_toast (ScWindow *self, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_autofree char *markup = g_markup_escape_text (text, -1);
  adw_toast_overlay_add_toast (self->toasts, adw_toast_new (markup));
  g_debug ("toast %s", text);
}

void
sc_window_show_error (ScWindow *self, const char *heading, const GError *error)
{
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  sc_dialog_error (GTK_WINDOW (self), heading, error->message);
  g_debug ("error %s", error->message);
}

ScWindow *
sc_window_begin_work (ScWindow *self)
{
  self->busy_count++;
  gtk_spinner_start (self->spinner);
  /* An export finishes even if its window is closed. */
  g_application_hold (g_application_get_default ());
  return g_object_ref (self);
}

gboolean
sc_window_end_work (ScWindow *self)
{
  gboolean open = gtk_window_get_application (GTK_WINDOW (self)) != NULL;

  g_application_release (g_application_get_default ());
  if (--self->busy_count == 0 && open)
    gtk_spinner_stop (self->spinner);
  return open;
}

static void
on_opened (ScWindow *self)
{
  const ScImage *image = sc_session_get_document (self->session)->image;
  g_autofree char *size = g_strdup_printf ("%d × %d", image->width, image->height);
  g_autofree char *title = g_strdup_printf ("%s – Seedcut", self->name);

  adw_window_title_set_title (self->title, self->name);
  adw_window_title_set_subtitle (self->title, size);
  gtk_window_set_title (GTK_WINDOW (self), title);
  gtk_stack_set_visible_child (self->pages, GTK_WIDGET (self->editor));
  gtk_widget_grab_focus (GTK_WIDGET (sc_editor_get_canvas (self->editor)));
  if (image->note != NULL)
    sc_window_toast (self, "%s", image->note);
}

static void
sc_window_dispose (GObject *object)
{
  ScWindow *self = SC_WINDOW (object);

  g_cancellable_cancel (self->opening);
  g_clear_object (&self->opening);
  if (self->session != NULL)
    g_signal_handlers_disconnect_by_data (self->session, self);
  G_OBJECT_CLASS (sc_window_parent_class)->dispose (object);
}

/* The session goes last, since the widgets only borrow it. */
static void
sc_window_finalize (GObject *object)
{
  ScWindow *self = SC_WINDOW (object);

  g_clear_object (&self->session);
  g_free (self->name);
  g_free (self->path);
  G_OBJECT_CLASS (sc_window_parent_class)->finalize (object);
}

static void
sc_window_class_init (ScWindowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = sc_window_dispose;
  G_OBJECT_CLASS (class)->finalize = sc_window_finalize;

  g_type_ensure (SC_TYPE_EDITOR);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/seedcut/Seedcut/window/window.ui");
  gtk_widget_class_bind_template_child (widget_class, ScWindow, title);
  gtk_widget_class_bind_template_child (widget_class, ScWindow, spinner);
  gtk_widget_class_bind_template_child (widget_class, ScWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, ScWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, ScWindow, editor);
  sc_window_install_actions (widget_class);
}

static void
sc_window_init (ScWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  sc_window_add_canvas_actions (self);
  sc_window_accept_drops (self);
}

ScWindow *
sc_window_new (GtkApplication *application, ScDeviceChoice choice)
{
  /* First, so that CUDA starts while the widgets are built. */
  ScSession *session = sc_session_new (choice);
  ScWindow *self = g_object_new (SC_TYPE_WINDOW, "application", application, NULL);

  self->session = session;
  sc_editor_set_session (self->editor, session);
  g_signal_connect_swapped (session, "opened", G_CALLBACK (on_opened), self);
  g_signal_connect_swapped (session, "document-changed", G_CALLBACK (sc_window_update_actions),
                            self);
  sc_window_update_actions (self);
  return self;
}
