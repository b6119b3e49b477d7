#include "config.h"

#include "ui/window/toolbar.h"

#include <glib/gi18n.h>

#define ONE_ROW_WIDTH 760

struct _ScToolbar
{
  GtkGrid parent_instance;

  GtkAdjustment *brush_position;
  GtkWidget *brush_slider;
  GtkLabel *brush_label;
  GtkButton *further_tool;
  GtkWidget *views;
};

G_DEFINE_FINAL_TYPE (ScToolbar, sc_toolbar, GTK_TYPE_GRID)

/* These share a button, which stands for the one that was used last. */
static const struct
{
  ScToolKind kind;
  const char *target, *label, *key;
} further_tools[] = {
  { SC_TOOL_REFINE, "refine", N_ ("Refine Edge"), "G" },
  { SC_TOOL_KEEP_HARD, "keep-hard", N_ ("Keep Hard"), "J" },
  { SC_TOOL_EDGE_ERASER, "edge-eraser", N_ ("Edge Mark Eraser"), "W" },
  { SC_TOOL_BOX, "box", N_ ("Box Around the Object"), "R" },
};

static void
offer_further_tool (ScToolbar *self, gsize index)
{
  const char *label = _ (further_tools[index].label);
  g_autofree char *icon = g_strdup_printf ("seedcut-%s-symbolic", further_tools[index].target);
  g_autofree char *tooltip = g_strdup_printf ("%s (%s)", label, further_tools[index].key);

  gtk_button_set_icon_name (self->further_tool, icon);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (self->further_tool), "s",
                                    further_tools[index].target);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->further_tool), tooltip);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->further_tool),
                                  GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
}

static void
follow_tool (ScToolbar *self, GParamSpec *property G_GNUC_UNUSED, ScCanvas *canvas)
{
  for (gsize i = 0; i < G_N_ELEMENTS (further_tools); i++)
    if (further_tools[i].kind == sc_canvas_get_tool (canvas))
      offer_further_tool (self, i);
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

void
sc_toolbar_set_canvas (ScToolbar *self, ScCanvas *canvas)
{
  g_object_bind_property_full (canvas, "brush-size", self->brush_position, "value",
                               G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE, size_to_position,
                               position_to_size, NULL, NULL);
  g_object_bind_property_full (canvas, "brush-size", self->brush_label, "label",
                               G_BINDING_SYNC_CREATE, size_to_label, NULL, NULL, NULL);
  g_signal_connect_object (canvas, "notify::tool", G_CALLBACK (follow_tool), self,
                           G_CONNECT_SWAPPED);
}

void
sc_toolbar_fit (ScToolbar *self, int width)
{
  gboolean stacked = width < ONE_ROW_WIDTH;
  GtkLayoutManager *grid = gtk_widget_get_layout_manager (GTK_WIDGET (self));

  g_object_set (gtk_layout_manager_get_layout_child (grid, self->views), "row", stacked, "column",
                !stacked, "column-span", stacked ? 3 : 1, NULL);
  gtk_widget_set_hexpand (self->brush_slider, stacked);
  gtk_widget_set_size_request (self->brush_slider, stacked ? -1 : 130, -1);
  gtk_widget_set_halign (self->views, stacked ? GTK_ALIGN_FILL : GTK_ALIGN_END);
}

static void
sc_toolbar_class_init (ScToolbarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/seedcut/Seedcut/window/toolbar.ui");
  gtk_widget_class_bind_template_child (widget_class, ScToolbar, brush_position);
  gtk_widget_class_bind_template_child (widget_class, ScToolbar, brush_slider);
  gtk_widget_class_bind_template_child (widget_class, ScToolbar, brush_label);
  gtk_widget_class_bind_template_child (widget_class, ScToolbar, further_tool);
  gtk_widget_class_bind_template_child (widget_class, ScToolbar, views);
}

static void
sc_toolbar_init (ScToolbar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  offer_further_tool (self, 0);
}
