#include "config.h"

#include "ui/window/window.h"

#include <glib/gi18n.h>

#include "ui/debug.h"
#include "ui/preferences.h"
#include "ui/window/actions.h"
#include "ui/window/editor.h"
#include "ui/window/fitting.h"
#include "ui/window/focus.h"
#include "ui/window/gpu-switch.h"
#include "ui/window/opening.h"
#include "ui/window/recent.h"
#include "ui/window/saving.h"
#include "ui/window/transfer.h"

#define NARROW_BELOW 700

struct _ScWindow
{
  AdwApplicationWindow parent_instance;

  ScShell *shell;
  gboolean narrow;

  AdwBin *content;
  AdwHeaderBar *header;
  AdwWindowTitle *title;
  GtkSpinner *spinner;
  ScMessageBar *messages;
  GtkMenuButton *menu_button;
  GtkStack *pages;
  ScEditor *editor;
  GtkWidget *open_button, *export_button;
  GtkButton *restore_button;
  GMenu *unsaved_menu, *recent_menu;
};

G_DEFINE_FINAL_TYPE (ScWindow, sc_window, ADW_TYPE_APPLICATION_WINDOW)

static void
update_title (ScWindow *self, ScWorkspace *workspace)
{
  g_autofree char *name = g_strconcat (sc_workspace_is_modified (workspace) ? "• " : "",
                                       sc_workspace_get_name (workspace), NULL);
  g_autofree char *title = g_strdup_printf ("%s – Seedcut", name);

  if (g_str_equal (title, gtk_window_get_title (GTK_WINDOW (self))))
    return;
  adw_window_title_set_title (self->title, name);
  gtk_window_set_title (GTK_WINDOW (self), title);
}

static void
update_recent (ScWindow *self)
{
  sc_recent_list_unsaved (self->unsaved_menu, self->restore_button);
  sc_recent_list_files (self->recent_menu);
}

static void
add_gpu_switch (ScWindow *self, ScDeviceChoice choice)
{
  GtkLabel *reason =
      g_object_new (GTK_TYPE_LABEL, "visible", FALSE, "wrap", TRUE, "width-chars", 28,
                    "max-width-chars", 28, "xalign", 0.0, "css-classes",
                    (const char *[]){ "caption", "dim-label", "reason", NULL }, NULL);
  g_autoptr (GAction) action = NULL;

  gtk_popover_menu_add_child (GTK_POPOVER_MENU (gtk_menu_button_get_popover (self->menu_button)),
                              GTK_WIDGET (reason), "no-gpu");
  action = sc_gpu_switch_new (sc_shell_get_session (self->shell), choice, reason);
  g_action_map_add_action (G_ACTION_MAP (self), action);
}

/* The desktop's window buttons, but for minimize and maximize. */
static char *
shorten_decoration (GtkWidget *window)
{
  g_autofree char *layout = NULL;

  g_object_get (gtk_widget_get_settings (window), "gtk-decoration-layout", &layout, NULL);

  const char *close = layout != NULL ? strstr (layout, "close") : NULL;
  return g_strdup (close == NULL ? ":" : strchr (close, ':') != NULL ? "close:" : ":close");
}

static void
fit (GtkWidget *window, int width)
{
  ScWindow *self = SC_WINDOW (window);
  gboolean narrow = width < NARROW_BELOW;

  sc_editor_fit (self->editor, width, narrow);
  if (narrow == self->narrow)
    return;
  self->narrow = narrow;

  g_autofree char *decoration = narrow ? shorten_decoration (window) : NULL;
  (narrow ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (window, "narrow");
  adw_header_bar_set_decoration_layout (self->header, decoration);
  gtk_widget_set_visible (GTK_WIDGET (self->title), !narrow);
  sc_message_bar_set_narrow (self->messages, narrow);
  g_object_set (self->open_button, narrow ? "icon-name" : "label",
                narrow ? "document-open-symbolic" : _ ("_Open"), NULL);
}

static void
use_model (ScWindow *self)
{
  sc_session_use_model (sc_shell_get_session (self->shell),
                        sc_installer_get_status (sc_preferences_get_installer ())->folder);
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
  ScShell *shell = SC_WINDOW (window)->shell;
  int width = 0, height = 0;

  gtk_window_get_default_size (window, &width, &height);
  g_settings_set_int (sc_preferences (), "window-width", width);
  g_settings_set_int (sc_preferences (), "window-height", height);
  g_settings_set_boolean (sc_preferences (), "window-maximized", gtk_window_is_maximized (window));
  if (sc_shell_get_tour (shell) == NULL
      && !sc_workspace_is_modified (sc_shell_get_workspace (shell)))
    return GTK_WINDOW_CLASS (sc_window_parent_class)->close_request (window);
  sc_save_ask_before_closing (shell);
  return TRUE;
}

static void
update_subtitle (ScWindow *self)
{
  g_autofree char *subtitle = describe_image (sc_shell_get_document (self->shell)->image);

  adw_window_title_set_subtitle (self->title, subtitle);
}

static void
on_opened (ScWindow *self)
{
  gtk_widget_set_sensitive (self->export_button, TRUE);
  sc_editor_adopt_messages (self->editor, self->messages);
  gtk_stack_set_visible_child (self->pages, GTK_WIDGET (self->editor));
  gtk_widget_grab_focus (GTK_WIDGET (sc_editor_get_canvas (self->editor)));
}

/* Destroying a window always unrealizes it, whoever still refers to it. */
static void
sc_window_unrealize (GtkWidget *widget)
{
  sc_shell_close (SC_WINDOW (widget)->shell);
  GTK_WIDGET_CLASS (sc_window_parent_class)->unrealize (widget);
}

/* The shell goes last, since the widgets only borrow its session. */
static void
sc_window_finalize (GObject *object)
{
  g_clear_object (&SC_WINDOW (object)->shell);
  G_OBJECT_CLASS (sc_window_parent_class)->finalize (object);
}

static void
sc_window_class_init (ScWindowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = sc_window_finalize;
  widget_class->unrealize = sc_window_unrealize;
  GTK_WINDOW_CLASS (class)->close_request = sc_window_close_request;
  g_type_ensure (SC_TYPE_EDITOR);
  g_type_ensure (SC_TYPE_MESSAGE_BAR);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/seedcut/Seedcut/window/window.ui");
  gtk_widget_class_bind_template_child (widget_class, ScWindow, title);
  gtk_widget_class_bind_template_child (widget_class, ScWindow, spinner);
  gtk_widget_class_bind_template_child (widget_class, ScWindow, messages);
  gtk_widget_class_bind_template_child (widget_class, ScWindow, content);
  gtk_widget_class_bind_template_child (widget_class, ScWindow, header);
  gtk_widget_class_bind_template_child (widget_class, ScWindow, menu_button);
  gtk_widget_class_bind_template_child (widget_class, ScWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, ScWindow, editor);
  gtk_widget_class_bind_template_child (widget_class, ScWindow, export_button);
  gtk_widget_class_bind_template_child (widget_class, ScWindow, open_button);
  gtk_widget_class_bind_template_child (widget_class, ScWindow, restore_button);
  gtk_widget_class_bind_template_child (widget_class, ScWindow, unsaved_menu);
  gtk_widget_class_bind_template_child (widget_class, ScWindow, recent_menu);
  gtk_widget_class_bind_template_callback (widget_class, update_recent);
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
  g_signal_connect_after (self, "realize", G_CALLBACK (sc_debug_log_clipboard), NULL);
  sc_debug_log_tabs (GTK_WIDGET (self));
  sc_fitting_attach (self->content, fit);
  name_arrow (self->open_button);
  name_arrow (self->export_button);
  update_recent (self);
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
  g_autoptr (ScWorkspace) workspace = sc_workspace_new (choice);
  ScSession *session = sc_workspace_get_session (workspace);
  ScWindow *self = g_object_new (SC_TYPE_WINDOW, "application", application, NULL);

  self->shell = sc_shell_new (workspace, self->editor, self->messages, self->spinner);
  use_model (self);
  sc_editor_set_workspace (self->editor, workspace);
  sc_actions_install (self->shell);
  sc_transfer_accept_drops (self->shell, GTK_WIDGET (self->pages));
  add_gpu_switch (self, choice);
  sc_focus_return_after_clicks (GTK_WINDOW (self),
                                GTK_WIDGET (sc_editor_get_canvas (self->editor)));
  g_signal_connect_object (session, "opened", G_CALLBACK (on_opened), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "document-changed", G_CALLBACK (update_subtitle), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (workspace, "changed", G_CALLBACK (update_title), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (sc_preferences_get_installer (), "replaced", G_CALLBACK (use_model),
                           self, G_CONNECT_SWAPPED);
  return self;
}

void
sc_window_open_file (ScWindow *self, GFile *file)
{
  sc_open_file (self->shell, file);
}
