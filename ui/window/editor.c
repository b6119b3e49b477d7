#include "config.h"

#include "ui/window/editor.h"

#include <glib/gi18n.h>

#include "ui/folder/filmstrip.h"
#include "ui/measure/table-pane.h"
#include "ui/model/model-card.h"
#include "ui/panels/panels.h"
#include "ui/window/hint.h"
#include "ui/window/page-bar.h"
#include "ui/window/status-line.h"

struct _ScEditor
{
  GtkBox parent_instance;

  ScSession *session;
  ScCanvas *canvas;
  GtkAdjustment *brush_position;
  GtkLabel *brush_label;
  GtkButton *zoom_button;
  ScHint *hint;
  ScPageBar *page_bar;
  ScTablePane *table;
  ScFilmstrip *filmstrip;
  ScStatusLine *status_line;
  GtkBox *sidebar;
  ScObjectsPanel *objects;
};

G_DEFINE_FINAL_TYPE (ScEditor, sc_editor, GTK_TYPE_BOX)

static void
update_status (ScEditor *self)
{
  sc_status_line_update (self->status_line, self->session, self->canvas);
  sc_hint_update (self->hint, self->session, sc_canvas_get_tool (self->canvas) == SC_TOOL_SELECT);
}

static gboolean
size_to_position (GBinding *binding G_GNUC_UNUSED, const GValue *size, GValue *position,
                  gpointer data G_GNUC_UNUSED)
{
  g_value_set_double (position, log (g_value_get_double (size)) / log (SC_MAX_BRUSH_SIZE));
  return TRUE;
}

static gboolean
position_to_size (GBinding *binding G_GNUC_UNUSED, const GValue *position, GValue *size,
                  gpointer data G_GNUC_UNUSED)
{
  g_value_set_double (size, round (pow (SC_MAX_BRUSH_SIZE, g_value_get_double (position))));
  return TRUE;
}

static gboolean
size_to_label (GBinding *binding G_GNUC_UNUSED, const GValue *size, GValue *label,
               gpointer data G_GNUC_UNUSED)
{
  g_value_take_string (label, g_strdup_printf (_ ("%.0f px"), g_value_get_double (size)));
  return TRUE;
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
  g_type_ensure (SC_TYPE_HINT);
  g_type_ensure (SC_TYPE_PAGE_BAR);
  g_type_ensure (SC_TYPE_STATUS_LINE);
  g_type_ensure (SC_TYPE_TABLE_PANE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/seedcut/Seedcut/window/editor.ui");
  gtk_widget_class_bind_template_child (widget_class, ScEditor, canvas);
  gtk_widget_class_bind_template_child (widget_class, ScEditor, brush_position);
  gtk_widget_class_bind_template_child (widget_class, ScEditor, brush_label);
  gtk_widget_class_bind_template_child (widget_class, ScEditor, zoom_button);
  gtk_widget_class_bind_template_child (widget_class, ScEditor, hint);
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
  g_object_bind_property_full (self->canvas, "brush-size", self->brush_position, "value",
                               G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE, size_to_position,
                               position_to_size, NULL, NULL);
  g_object_bind_property_full (self->canvas, "brush-size", self->brush_label, "label",
                               G_BINDING_SYNC_CREATE, size_to_label, NULL, NULL, NULL);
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
  gtk_box_append (self->sidebar, sc_model_card_new (TRUE));
  gtk_box_append (self->sidebar, GTK_WIDGET (self->objects));
  gtk_box_append (self->sidebar, sc_denoise_panel_new (session));
  gtk_box_append (self->sidebar, sc_find_panel_new (session));
  gtk_box_append (self->sidebar, sc_cut_panel_new (session));
  gtk_box_append (self->sidebar, sc_background_panel_new (session, self->canvas));
  gtk_box_append (self->sidebar, sc_colors_panel_new (session, self->canvas));
  gtk_box_append (self->sidebar, sc_image_panel_new (session, self->canvas));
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
