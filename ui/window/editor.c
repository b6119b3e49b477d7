#include "config.h"

#include "ui/window/editor.h"

#include <glib/gi18n.h>

#include "ui/folder/filmstrip.h"
#include "ui/measure/table-pane.h"
#include "ui/model/model-card.h"
#include "ui/panels/panels.h"
#include "ui/panels/wheel.h"
#include "ui/preferences.h"
#include "ui/window/hint.h"
#include "ui/window/page-bar.h"
#include "ui/window/status-line.h"
#include "ui/window/toolbar.h"

#define SIDEBAR_WIDTH 310
#define LOWEST_SIDEBAR 110
#define CRAMPED_BELOW 560

struct _ScEditor
{
  GtkBox parent_instance;

  ScSession *session;
  ScMessageBar *messages;   /* NULL until an image is open */
  gboolean narrow, cramped; /* the window; the picture's column */

  ScCanvas *canvas;
  ScToolbar *toolbar;
  GtkBox *picture;
  GtkButton *zoom_button;
  ScPageBar *page_bar;
  ScTablePane *table;
  ScFilmstrip *filmstrip;
  ScStatusLine *status_line;
  GtkWidget *sidebar;
  GtkBox *panels;
  ScObjectsPanel *objects;
};

G_DEFINE_FINAL_TYPE (ScEditor, sc_editor, GTK_TYPE_BOX)

static void
update_status (ScEditor *self)
{
  g_autofree char *hint = sc_hint_choose (self->session, sc_canvas_get_tool (self->canvas));

  sc_status_line_update (self->status_line, self->session, self->canvas);
  if (self->messages != NULL)
    sc_message_bar_set (self->messages, SC_MESSAGE_HINT, hint);
}

/* The keyboard must not stay with a control that is gone. */
static void
on_sidebar_hidden (ScEditor *self)
{
  if (gtk_widget_get_focus_child (GTK_WIDGET (self)) == self->sidebar)
    gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
}

static void
arrange (ScEditor *self)
{
  gboolean narrow = self->narrow;

  gtk_orientable_set_orientation (GTK_ORIENTABLE (self),
                                  narrow ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL);
  g_settings_bind (sc_preferences (), narrow ? "narrow-sidebar" : "sidebar", self->sidebar,
                   "visible",
                   G_SETTINGS_BIND_GET | G_SETTINGS_BIND_SET | G_SETTINGS_BIND_GET_NO_CHANGES
                       | G_SETTINGS_BIND_NO_SENSITIVITY);
}

static void
fit_column (ScEditor *self, int width)
{
  gboolean cramped = width < CRAMPED_BELOW;

  sc_toolbar_fit (self->toolbar, width);
  if (cramped == self->cramped)
    return;
  self->cramped = cramped;
  sc_filmstrip_set_narrow (self->filmstrip, cramped);
  sc_table_pane_set_narrow (self->table, cramped);
  sc_status_line_set_narrow (self->status_line, cramped);
}

void
sc_editor_fit (ScEditor *self, int width, gboolean narrow)
{
  if (narrow != self->narrow)
    {
      self->narrow = narrow;
      g_settings_unbind (self->sidebar, "visible");
      arrange (self);
    }
  fit_column (self,
              !narrow && gtk_widget_get_visible (self->sidebar) ? width - SIDEBAR_WIDTH : width);
}

void
sc_editor_adopt_messages (ScEditor *self, ScMessageBar *messages)
{
  if (self->messages != NULL)
    return;
  self->messages = g_object_ref (messages);
  gtk_box_remove (GTK_BOX (gtk_widget_get_parent (GTK_WIDGET (messages))), GTK_WIDGET (messages));
  gtk_box_append (self->picture, GTK_WIDGET (messages));
  g_object_unref (messages);
}

static gboolean
zoom_to_label (GBinding *binding G_GNUC_UNUSED, const GValue *zoom, GValue *label,
               gpointer data G_GNUC_UNUSED)
{
  g_value_take_string (label, g_strdup_printf (_ ("%.0f%%"), 100 * g_value_get_double (zoom)));
  return TRUE;
}

static void
sc_editor_class_init (ScEditorClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  g_type_ensure (SC_TYPE_CANVAS);
  g_type_ensure (SC_TYPE_FILMSTRIP);
  g_type_ensure (SC_TYPE_PAGE_BAR);
  g_type_ensure (SC_TYPE_STATUS_LINE);
  g_type_ensure (SC_TYPE_TABLE_PANE);
  g_type_ensure (SC_TYPE_TOOLBAR);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/seedcut/Seedcut/window/editor.ui");
  gtk_widget_class_bind_template_child (widget_class, ScEditor, canvas);
  gtk_widget_class_bind_template_child (widget_class, ScEditor, toolbar);
  gtk_widget_class_bind_template_child (widget_class, ScEditor, picture);
  gtk_widget_class_bind_template_child (widget_class, ScEditor, zoom_button);
  gtk_widget_class_bind_template_child (widget_class, ScEditor, panels);
  gtk_widget_class_bind_template_child (widget_class, ScEditor, page_bar);
  gtk_widget_class_bind_template_child (widget_class, ScEditor, table);
  gtk_widget_class_bind_template_child (widget_class, ScEditor, filmstrip);
  gtk_widget_class_bind_template_child (widget_class, ScEditor, status_line);
  gtk_widget_class_bind_template_child (widget_class, ScEditor, sidebar);
}

static void
sc_editor_init (ScEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_size_request (self->sidebar, SIDEBAR_WIDTH, LOWEST_SIDEBAR);
  arrange (self);
  g_signal_connect_swapped (self->sidebar, "hide", G_CALLBACK (on_sidebar_hidden), self);
  sc_toolbar_set_canvas (self->toolbar, self->canvas);
  g_object_bind_property_full (self->canvas, "zoom", self->zoom_button, "label",
                               G_BINDING_SYNC_CREATE, zoom_to_label, NULL, NULL, NULL);
}

void
sc_editor_set_workspace (ScEditor *self, ScWorkspace *workspace)
{
  ScSession *session = sc_workspace_get_session (workspace);

  sc_filmstrip_set_workspace (self->filmstrip, workspace);
  self->session = session;
  sc_canvas_set_session (self->canvas, session);
  sc_page_bar_set_session (self->page_bar, session);
  sc_table_pane_set_session (self->table, session, self->canvas);
  self->objects = sc_objects_panel_new (session, GTK_WIDGET (self->canvas));
  gtk_box_append (self->panels, sc_model_card_new (TRUE));
  gtk_box_append (self->panels, GTK_WIDGET (self->objects));
  gtk_box_append (self->panels, sc_denoise_panel_new (session));
  gtk_box_append (self->panels, sc_find_panel_new (session));
  gtk_box_append (self->panels, sc_cut_panel_new (session));
  gtk_box_append (self->panels, sc_background_panel_new (session, self->canvas));
  gtk_box_append (self->panels, sc_colors_panel_new (session, self->canvas));
  gtk_box_append (self->panels, sc_image_panel_new (session, self->canvas));
  sc_sliders_ignore_wheel (GTK_WIDGET (self->panels));
  g_signal_connect_object (session, "status-changed", G_CALLBACK (update_status), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->canvas, "changed", G_CALLBACK (update_status), self,
                           G_CONNECT_SWAPPED);
}

ScCanvas *
sc_editor_get_canvas (ScEditor *self)
{
  return self->canvas;
}

ScObjectsPanel *
sc_editor_get_objects (ScEditor *self)
{
  return self->objects;
}

GtkWidget *
sc_editor_get_table (ScEditor *self)
{
  return GTK_WIDGET (self->table);
}

GtkWidget *
sc_editor_get_sidebar (ScEditor *self)
{
  return self->sidebar;
}
