#include "config.h"

#include <glib/gi18n.h>

#include "app/io/io.h"
#include "ui/debug.h"
#include "ui/preferences.h"
#include "ui/window/dialogs.h"
#include "ui/window/window-private.h"

#define LETTERS_A_SECOND 14

G_DEFINE_FINAL_TYPE (ScWindow, sc_window, ADW_TYPE_APPLICATION_WINDOW)

/* The overlay owns the result. */
static AdwToast *
add_toast (ScWindow *self, const char *text)
{
  g_autofree char *markup = g_markup_escape_text (text, -1);
  AdwToast *toast = adw_toast_new (markup);

  /* Toasts queue, so a short one must not hold up the next. */
  adw_toast_set_timeout (toast, 2 + g_utf8_strlen (text, -1) / LETTERS_A_SECOND);
  adw_toast_overlay_add_toast (self->toasts, toast);
  g_debug ("toast %s", text);
  return toast;
}

void
sc_window_toast (ScWindow *self, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  add_toast (self, text);
}

static void
forget_note (ScWindow *self)
{
  self->note = NULL;
}

/* A note on the last image would mislead. `text` may be NULL. */
static void
replace_note (ScWindow *self, const char *text)
{
  if (self->note != NULL)
    adw_toast_dismiss (self->note);
  if (text == NULL)
    return;
  self->note = add_toast (self, text);
  g_signal_connect_object (self->note, "dismissed", G_CALLBACK (forget_note), self,
                           G_CONNECT_SWAPPED);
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

char *
sc_window_get_stem (ScWindow *self)
{
  return sc_path_stem (self->name);
}

void
sc_window_update_title (ScWindow *self)
{
  g_autofree char *name = g_strconcat (sc_window_is_modified (self) ? "• " : "", self->name, NULL);
  g_autofree char *title = g_strdup_printf ("%s – Seedcut", name);

  if (g_str_equal (title, gtk_window_get_title (GTK_WINDOW (self))))
    return;
  adw_window_title_set_title (self->title, name);
  gtk_window_set_title (GTK_WINDOW (self), title);
}

static void
on_document_changed (ScWindow *self)
{
  sc_window_update_actions (self);
  sc_window_update_title (self);
  sc_window_schedule_autosave (self);
}

static void
on_page_chosen (ScWindow *self)
{
  int page = gtk_spin_button_get_value_as_int (self->page);

  if (gtk_widget_get_visible (GTK_WIDGET (self->page))
      && page != sc_session_get_document (self->session)->image->page)
    sc_window_open_page (self, page);
}

static void
on_device_preferred (ScWindow *self)
{
  sc_session_choose_device (self->session, g_settings_get_boolean (sc_preferences (), "use-gpu")
                                               ? SC_DEVICE_AUTO
                                               : SC_DEVICE_CPU);
}

static char *
describe_image (const ScImage *image)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%d × %d", image->width, image->height);
  if (sc_image_is_stretched (image))
    g_string_append_printf (text, _ (" · stretched from %g–%g"), image->format.black,
                            image->format.white);
  return g_string_free (text, FALSE);
}

static gboolean
sc_window_close_request (GtkWindow *window)
{
  int width = 0, height = 0;

  gtk_window_get_default_size (window, &width, &height);
  g_settings_set_int (sc_preferences (), "window-width", width);
  g_settings_set_int (sc_preferences (), "window-height", height);
  g_settings_set_boolean (sc_preferences (), "window-maximized", gtk_window_is_maximized (window));
  return sc_window_ask_before_closing (SC_WINDOW (window))
         || GTK_WINDOW_CLASS (sc_window_parent_class)->close_request (window);
}

static void
on_opened (ScWindow *self)
{
  const ScImage *image = sc_session_get_document (self->session)->image;
  g_autofree char *subtitle = describe_image (image);

  adw_window_title_set_subtitle (self->title, subtitle);
  gtk_widget_set_sensitive (self->export_button, TRUE);
  gtk_widget_set_visible (GTK_WIDGET (self->page), image->n_pages > 1 && image->path != NULL);
  gtk_adjustment_configure (gtk_spin_button_get_adjustment (self->page), image->page, 1,
                            image->n_pages, 1, 10, 0);
  gtk_stack_set_visible_child (self->pages, GTK_WIDGET (self->editor));
  gtk_widget_grab_focus (GTK_WIDGET (sc_editor_get_canvas (self->editor)));
  replace_note (self, image->note);
}

static void
sc_window_dispose (GObject *object)
{
  ScWindow *self = SC_WINDOW (object);

  g_cancellable_cancel (self->opening);
  g_clear_object (&self->opening);
  g_clear_handle_id (&self->autosave_timer, g_source_remove);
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
  g_free (self->project_path);
  g_clear_pointer (&self->saved, sc_document_unref);
  g_hash_table_unref (self->projects);
  g_clear_object (&self->lost_project);
  G_OBJECT_CLASS (sc_window_parent_class)->finalize (object);
}

static void
sc_window_class_init (ScWindowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = sc_window_dispose;
  G_OBJECT_CLASS (class)->finalize = sc_window_finalize;

  GTK_WINDOW_CLASS (class)->close_request = sc_window_close_request;
  g_type_ensure (SC_TYPE_EDITOR);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/seedcut/Seedcut/window/window.ui");
  gtk_widget_class_bind_template_child (widget_class, ScWindow, title);
  gtk_widget_class_bind_template_child (widget_class, ScWindow, spinner);
  gtk_widget_class_bind_template_child (widget_class, ScWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, ScWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, ScWindow, editor);
  gtk_widget_class_bind_template_child (widget_class, ScWindow, export_button);
  gtk_widget_class_bind_template_child (widget_class, ScWindow, open_button);
  gtk_widget_class_bind_template_child (widget_class, ScWindow, restore_button);
  gtk_widget_class_bind_template_child (widget_class, ScWindow, unsaved_menu);
  gtk_widget_class_bind_template_child (widget_class, ScWindow, recent_menu);
  gtk_widget_class_bind_template_child (widget_class, ScWindow, page);
  gtk_widget_class_bind_template_callback (widget_class, on_page_chosen);
  gtk_widget_class_bind_template_callback (widget_class, sc_window_update_recent);
  sc_window_install_actions (widget_class);
}

/* libadwaita 1.2 leaves the arrow without a name. */
static void
name_arrow (GtkWidget *split_button)
{
  gtk_accessible_update_property (
      GTK_ACCESSIBLE (gtk_widget_get_last_child (split_button)), GTK_ACCESSIBLE_PROPERTY_LABEL,
      adw_split_button_get_dropdown_tooltip (ADW_SPLIT_BUTTON (split_button)), -1);
}

static void
sc_window_init (ScWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_after (self, "realize", G_CALLBACK (sc_debug_log_stalls), NULL);
  name_arrow (self->open_button);
  name_arrow (self->export_button);
  sc_window_add_canvas_actions (self);
  sc_window_accept_drops (self);
  sc_window_update_recent (self);
  self->projects = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  gtk_window_set_default_size (GTK_WINDOW (self),
                               g_settings_get_int (sc_preferences (), "window-width"),
                               g_settings_get_int (sc_preferences (), "window-height"));
  if (g_settings_get_boolean (sc_preferences (), "window-maximized"))
    gtk_window_maximize (GTK_WINDOW (self));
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
  g_signal_connect_swapped (session, "document-changed", G_CALLBACK (on_document_changed), self);
  g_signal_connect_object (sc_preferences (), "changed::use-gpu", G_CALLBACK (on_device_preferred),
                           self, G_CONNECT_SWAPPED);
  sc_window_update_actions (self);
  return self;
}
