#include "config.h"

#include "ui/objects/object-row.h"

#include <glib/gi18n.h>

#include "app/workspace/objects.h"
#include "ui/dialogs.h"
#include "ui/panels/label.h"

/* The session's data under this key is the id of the object whose color is being chosen. */
#define RECOLORED "recolored-object"

struct _ScObjectRow
{
  GtkBox parent_instance;

  ScSession *session;
  int id;
  int rgb; /* of the dot */

  GtkDrawingArea *dot;
  GtkLabel *name, *class_name;
  GtkButton *hide, *lock;
};

G_DEFINE_FINAL_TYPE (ScObjectRow, sc_object_row, GTK_TYPE_BOX)

static const ScObject *
get_object (ScObjectRow *self)
{
  return sc_document_find_object (sc_session_get_document (self->session), self->id);
}

static void
draw_dot (GtkDrawingArea *area G_GNUC_UNUSED, cairo_t *cr, int width, int height, gpointer row)
{
  GdkRGBA color = sc_color_to_rgba (sc_color_from_rgb (SC_OBJECT_ROW (row)->rgb));

  gdk_cairo_set_source_rgba (cr, &color);
  cairo_arc (cr, width / 2.0, height / 2.0, MIN (width, height) / 2.0, 0, 2 * G_PI);
  cairo_fill (cr);
}

/* The button stands out while it is in the unusual state. */
static void
show_state (GtkButton *button, gboolean unusual, const char *icon, const char *label)
{
  if (g_strcmp0 (gtk_button_get_icon_name (button), icon) == 0)
    return;
  gtk_button_set_icon_name (button, icon);
  gtk_widget_set_tooltip_text (GTK_WIDGET (button), label);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                  -1);
  (unusual ? gtk_widget_remove_css_class : gtk_widget_add_css_class) (GTK_WIDGET (button),
                                                                      "dim-label");
}

static void
refresh (ScObjectRow *self)
{
  const ScObject *object = get_object (self);

  if (object == NULL)
    return;
  if (object->rgb != self->rgb)
    gtk_widget_queue_draw (GTK_WIDGET (self->dot));
  self->rgb = object->rgb;
  sc_label_take_text (self->name, sc_object_dup_title (object));
  sc_label_take_text (self->class_name,
                      g_strdup (object->class_name != NULL ? object->class_name : ""));
  show_state (self->hide, object->hidden,
              object->hidden ? "view-conceal-symbolic" : "view-reveal-symbolic",
              object->hidden ? _ ("Show (V)") : _ ("Hide (V)"));
  show_state (self->lock, object->locked,
              object->locked ? "changes-prevent-symbolic" : "changes-allow-symbolic",
              object->locked ? _ ("Unlock (L)") : _ ("Lock (L)"));
}

static void
on_color_chosen (ScColor color, gpointer session)
{
  int id = GPOINTER_TO_INT (g_object_get_data (session, RECOLORED));

  if (sc_document_find_object (sc_session_get_document (session), id) != NULL)
    sc_objects_recolor (session, id, sc_color_to_rgb (color));
}

void
sc_object_choose_color (GtkWidget *widget, ScSession *session, int id)
{
  const ScObject *object = sc_document_find_object (sc_session_get_document (session), id);

  g_object_set_data (G_OBJECT (session), RECOLORED, GINT_TO_POINTER (id));
  sc_dialog_color (GTK_WINDOW (gtk_widget_get_root (widget)), _ ("Object Color"),
                   sc_color_from_rgb (object->rgb), on_color_chosen, session);
}

static void
on_recolor (ScObjectRow *self)
{
  sc_object_choose_color (GTK_WIDGET (self), self->session, self->id);
}

static void
on_hide (ScObjectRow *self)
{
  sc_objects_set_hidden (self->session, &self->id, 1, !get_object (self)->hidden);
}

static void
on_lock (ScObjectRow *self)
{
  sc_objects_set_locked (self->session, &self->id, 1, !get_object (self)->locked);
}

static void
sc_object_row_class_init (ScObjectRowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/seedcut/Seedcut/objects/object-row.ui");
  gtk_widget_class_bind_template_child (widget_class, ScObjectRow, dot);
  gtk_widget_class_bind_template_child (widget_class, ScObjectRow, name);
  gtk_widget_class_bind_template_child (widget_class, ScObjectRow, class_name);
  gtk_widget_class_bind_template_child (widget_class, ScObjectRow, hide);
  gtk_widget_class_bind_template_child (widget_class, ScObjectRow, lock);
  gtk_widget_class_bind_template_callback (widget_class, on_recolor);
  gtk_widget_class_bind_template_callback (widget_class, on_hide);
  gtk_widget_class_bind_template_callback (widget_class, on_lock);
}

static void
sc_object_row_init (ScObjectRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drawing_area_set_draw_func (self->dot, draw_dot, self, NULL);
}

GtkWidget *
sc_object_row_new (ScSession *session)
{
  ScObjectRow *self = g_object_new (SC_TYPE_OBJECT_ROW, NULL);

  self->session = session;
  g_signal_connect_object (session, "document-changed", G_CALLBACK (refresh), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

void
sc_object_row_show (ScObjectRow *self, int id)
{
  self->id = id;
  refresh (self);
}
