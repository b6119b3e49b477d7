#include "config.h"

#include "ui/panels/ground-chooser.h"

#include <glib/gi18n.h>

#include "ui/dialogs.h"

struct _ScGroundChooser
{
  GtkBox parent_instance;

  ScBackground background;
  GtkWidget *color, *picture;
  GtkLabel *picture_name;
};

G_DEFINE_FINAL_TYPE (ScGroundChooser, sc_ground_chooser, GTK_TYPE_BOX)

static guint changed;

static void
on_color_set (ScGroundChooser *self)
{
  self->background.rgb = sc_color_to_rgb (sc_color_from_chooser (GTK_COLOR_CHOOSER (self->color)));
  g_signal_emit (self, changed, 0);
}

static void
on_picture_chosen (GFile *file, gpointer data)
{
  ScGroundChooser *self = data;

  if (g_file_peek_path (file) == NULL)
    {
      sc_dialog_error (GTK_WINDOW (gtk_widget_get_root (data)), _ ("Could Not Open"),
                       _ ("Choose a file on this computer"));
      return;
    }
  self->background.picture = g_intern_string (g_file_peek_path (file));
  g_signal_emit (self, changed, 0);
}

static void
on_picture_clicked (GtkWidget *self)
{
  sc_dialog_open (GTK_WINDOW (gtk_widget_get_root (self)), _ ("Choose a Background"),
                  SC_FILES_IMAGES, on_picture_chosen, self);
}

static void
sc_ground_chooser_class_init (ScGroundChooserClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  changed = g_signal_new ("changed", G_TYPE_FROM_CLASS (class), G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                          NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/seedcut/Seedcut/panels/ground-chooser.ui");
  gtk_widget_class_bind_template_child (widget_class, ScGroundChooser, color);
  gtk_widget_class_bind_template_child (widget_class, ScGroundChooser, picture);
  gtk_widget_class_bind_template_child (widget_class, ScGroundChooser, picture_name);
  gtk_widget_class_bind_template_callback (widget_class, on_color_set);
  gtk_widget_class_bind_template_callback (widget_class, on_picture_clicked);
}

static void
sc_ground_chooser_init (ScGroundChooser *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
sc_ground_chooser_show (ScGroundChooser *self, ScBackgroundKind kind, ScBackground background)
{
  GdkRGBA color = sc_color_to_rgba (sc_color_from_rgb (background.rgb));
  g_autofree char *name =
      background.picture != NULL ? g_filename_display_basename (background.picture) : NULL;

  self->background = background;
  gtk_color_chooser_set_rgba (GTK_COLOR_CHOOSER (self->color), &color);
  gtk_label_set_text (self->picture_name, name != NULL ? name : _ ("Choose…"));
  gtk_widget_set_visible (self->color, kind == SC_BACKGROUND_COLOR);
  gtk_widget_set_visible (self->picture, kind == SC_BACKGROUND_PICTURE);
}

ScBackground
sc_ground_chooser_get (ScGroundChooser *self)
{
  return self->background;
}
