#include "config.h"

#include "ui/panels/swatch-editor.h"

#include <glib/gi18n.h>

#include "app/formats/palette/entries.h"
#include "ui/dialogs.h"

#define PLANE_SIDE 200

#define SC_TYPE_SWATCH_EDITOR (sc_swatch_editor_get_type ())
G_DECLARE_FINAL_TYPE (ScSwatchEditor, sc_swatch_editor, SC, SWATCH_EDITOR, AdwWindow)

struct _ScSwatchEditor
{
  AdwWindow parent_instance;

  GtkColorChooser *chooser;
  GtkEditable *hex; /* the chooser's, if it has one */
  ScSwatchEdited edited;
  gpointer data;
};

G_DEFINE_FINAL_TYPE (ScSwatchEditor, sc_swatch_editor, ADW_TYPE_WINDOW)

/* The chooser only reads its entry when the focus leaves it, which a mnemonic does not cause. */
static void
finish (ScSwatchEditor *self, ScSwatchEdit how)
{
  ScColor color = sc_color_from_chooser (self->chooser), typed;

  if (self->hex != NULL && sc_color_parse (gtk_editable_get_text (self->hex), &typed))
    color = typed;
  self->edited (how, color, self->data);
  gtk_window_destroy (GTK_WINDOW (self));
}

static void
on_recolor (ScSwatchEditor *self)
{
  finish (self, SC_SWATCH_RECOLOR);
}

static void
on_attract (ScSwatchEditor *self)
{
  finish (self, SC_SWATCH_ATTRACT);
}

/* GTK's chooser is too wide for a narrow window, lacks names, and keeps Enter to itself. */
static void
adapt_chooser (ScSwatchEditor *self, GtkWidget *widget)
{
  int width = 0, height = 0;

  gtk_widget_get_size_request (widget, &width, &height);
  if (width > PLANE_SIDE && height > PLANE_SIDE)
    gtk_widget_set_size_request (widget, PLANE_SIDE, PLANE_SIDE);
  if (GTK_IS_ENTRY (widget) && self->hex == NULL)
    {
      self->hex = GTK_EDITABLE (widget);
      gtk_entry_set_activates_default (GTK_ENTRY (widget), TRUE);
      gtk_editable_set_width_chars (self->hex, 8);
      gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                      _ ("Hex Code"), -1);
    }
  if (g_str_equal (gtk_widget_get_css_name (widget), "colorswatch"))
    gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                    _ ("New Color"), -1);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    adapt_chooser (self, child);
}

static void
sc_swatch_editor_class_init (ScSwatchEditorClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/seedcut/Seedcut/panels/swatch-editor.ui");
  gtk_widget_class_bind_template_child (widget_class, ScSwatchEditor, chooser);
  gtk_widget_class_bind_template_callback (widget_class, on_recolor);
  gtk_widget_class_bind_template_callback (widget_class, on_attract);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
sc_swatch_editor_init (ScSwatchEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  adapt_chooser (self, GTK_WIDGET (self->chooser));
}

void
sc_swatch_editor_present (GtkWindow *parent, ScColor color, ScSwatchEdited edited, gpointer data)
{
  ScSwatchEditor *self = g_object_new (SC_TYPE_SWATCH_EDITOR, "transient-for", parent, NULL);
  GdkRGBA rgba = sc_color_to_rgba (color);

  self->edited = edited;
  self->data = data;
  gtk_color_chooser_set_rgba (self->chooser, &rgba);
  gtk_window_present (GTK_WINDOW (self));
  if (self->hex != NULL)
    gtk_widget_grab_focus (GTK_WIDGET (self->hex));
}
