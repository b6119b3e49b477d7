#include "config.h"

#include "ui/objects/objects-panel.h"

#include <glib/gi18n.h>

#include "app/workspace/objects.h"
#include "ui/menu.h"
#include "ui/objects/object-list.h"
#include "ui/panels/label.h"

/* An entry's data under this key is the document's text, as last shown. */
#define SHOWN "shown"

struct _ScObjectsPanel
{
  GtkBox parent_instance;

  ScSession *session;
  GtkWidget *canvas;
  ScObjectList *objects;
  int shown_id;

  GtkLabel *count;
  GtkScrolledWindow *scroller;
  GtkListView *list;
  GtkWidget *details;
  GtkEditable *name, *class_name;
  GtkMenuButton *class_button;
  GMenu *classes;
};

G_DEFINE_FINAL_TYPE (ScObjectsPanel, sc_objects_panel, GTK_TYPE_BOX)

static const char *
get_shown (GtkEditable *entry)
{
  const char *shown = g_object_get_data (G_OBJECT (entry), SHOWN);

  return shown != NULL ? shown : "";
}

static gboolean
is_edited (GtkEditable *entry)
{
  return !g_str_equal (gtk_editable_get_text (entry), get_shown (entry));
}

static void
revert (GtkEditable *entry)
{
  if (is_edited (entry))
    gtk_editable_set_text (entry, get_shown (entry));
}

/* What is being typed stays until the text itself changes. */
static void
show_text (GtkEditable *entry, const char *text)
{
  if (g_str_equal (get_shown (entry), text != NULL ? text : ""))
    return;
  g_object_set_data_full (G_OBJECT (entry), SHOWN, g_strdup (text), g_free);
  revert (entry);
}

static void
refresh (ScObjectsPanel *self)
{
  const ScDocument *document = sc_session_get_document (self->session);
  const ScObject *selected = sc_document_get_selected (document);

  if (document->selected != self->shown_id)
    {
      revert (self->name);
      revert (self->class_name);
    }
  self->shown_id = document->selected;
  sc_object_list_update (self->objects);
  sc_label_take_text (self->count, g_strdup_printf ("%u", document->objects->len));
  show_text (self->name, selected != NULL ? selected->name : NULL);
  show_text (self->class_name, selected != NULL ? selected->class_name : NULL);
  gtk_widget_set_sensitive (self->details, selected != NULL);

  /* The sliders below must not move while they change the count. */
  gboolean is_counting = sc_document_is_counting (document);
  gtk_scrolled_window_set_min_content_height (
      self->scroller,
      is_counting ? gtk_scrolled_window_get_max_content_height (self->scroller) : -1);
  gtk_widget_set_visible (GTK_WIDGET (self), document->objects->len > 0 || is_counting);
}

static void
commit_name (ScObjectsPanel *self)
{
  if (self->objects != NULL && is_edited (self->name))
    sc_objects_rename (self->session, self->shown_id, gtk_editable_get_text (self->name));
  revert (self->name);
}

static void
give_class (ScObjectsPanel *self)
{
  g_autoptr (GArray) ids = sc_objects_panel_dup_chosen (self);

  sc_objects_set_class (self->session, &g_array_index (ids, int, 0), (int) ids->len,
                        gtk_editable_get_text (self->class_name));
}

static void
commit_class (ScObjectsPanel *self)
{
  if (self->objects != NULL && is_edited (self->class_name))
    give_class (self);
  revert (self->class_name);
}

static void
on_name_entered (ScObjectsPanel *self)
{
  commit_name (self);
  gtk_widget_grab_focus (self->canvas);
}

/* Enter also gives an unchanged class to the other chosen objects. */
static void
on_class_entered (ScObjectsPanel *self)
{
  give_class (self);
  revert (self->class_name);
  gtk_widget_grab_focus (self->canvas);
}

static gboolean
on_escape (GtkWidget *widget, GVariant *arguments G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
  ScObjectsPanel *self = SC_OBJECTS_PANEL (widget);

  revert (self->name);
  revert (self->class_name);
  return gtk_widget_grab_focus (self->canvas);
}

static void
list_classes (GtkMenuButton *button G_GNUC_UNUSED, gpointer panel)
{
  ScObjectsPanel *self = panel;
  const GPtrArray *classes = sc_session_get_document (self->session)->classes;

  g_menu_remove_all (self->classes);
  for (guint i = 0; i < classes->len; i++)
    sc_menu_append_text (self->classes, classes->pdata[i], "win.set-class",
                         g_variant_new_int32 ((int) i + 1));
  sc_menu_append_text (self->classes, _ ("No Class"), "win.set-class", g_variant_new_int32 (0));
}

GArray *
sc_objects_panel_dup_chosen (ScObjectsPanel *self)
{
  return sc_object_list_dup_chosen (self->objects);
}

void
sc_objects_panel_edit_name (ScObjectsPanel *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->name));
}

void
sc_objects_panel_edit_class (ScObjectsPanel *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->class_name));
}

static void
sc_objects_panel_dispose (GObject *object)
{
  g_clear_pointer (&SC_OBJECTS_PANEL (object)->objects, sc_object_list_free);
  G_OBJECT_CLASS (sc_objects_panel_parent_class)->dispose (object);
}

static void
sc_objects_panel_class_init (ScObjectsPanelClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = sc_objects_panel_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/seedcut/Seedcut/objects/objects-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, ScObjectsPanel, count);
  gtk_widget_class_bind_template_child (widget_class, ScObjectsPanel, scroller);
  gtk_widget_class_bind_template_child (widget_class, ScObjectsPanel, list);
  gtk_widget_class_bind_template_child (widget_class, ScObjectsPanel, details);
  gtk_widget_class_bind_template_child (widget_class, ScObjectsPanel, name);
  gtk_widget_class_bind_template_child (widget_class, ScObjectsPanel, class_name);
  gtk_widget_class_bind_template_child (widget_class, ScObjectsPanel, class_button);
  gtk_widget_class_bind_template_child (widget_class, ScObjectsPanel, classes);
  gtk_widget_class_bind_template_callback (widget_class, sc_objects_panel_edit_name);
  gtk_widget_class_bind_template_callback (widget_class, commit_name);
  gtk_widget_class_bind_template_callback (widget_class, commit_class);
  gtk_widget_class_bind_template_callback (widget_class, on_name_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_class_entered);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Escape, 0, on_escape, NULL);
}

static void
sc_objects_panel_init (ScObjectsPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->class_button, list_classes, self, NULL);
}

ScObjectsPanel *
sc_objects_panel_new (ScSession *session, GtkWidget *canvas)
{
  ScObjectsPanel *self = g_object_new (SC_TYPE_OBJECTS_PANEL, NULL);

  self->session = session;
  self->canvas = canvas;
  self->objects = sc_object_list_new (session, self->list);
  g_signal_connect_object (session, "document-changed", G_CALLBACK (refresh), self,
                           G_CONNECT_SWAPPED);
  return self;
}
