#include "ui/panels/contrast-editor.h"

#include "app/document/levels.h"

#define BARS 128

struct _ScContrastEditor
{
  GtkBox parent_instance;

  ScSession *session;
  ScCanvas *canvas;
  ScImage *image;
  ScLevels *levels;
  gboolean refreshing;

  GtkToggleButton *automatic;
  GtkDrawingArea *plot;
  GtkAdjustment *black, *white;
  GtkInscription *black_value, *white_value;
};

G_DEFINE_FINAL_TYPE (ScContrastEditor, sc_contrast_editor, GTK_TYPE_BOX)

static double
to_file_value (const ScImage *image, double level)
{
  return image->format.black + level * (image->format.white - image->format.black) / 255;
}

static void
show_value (const ScImage *image, GtkAdjustment *level, GtkInscription *label)
{
  g_autofree char *text = g_strdup_printf (image->format.type == SC_SAMPLE_FLOAT ? "%.3g" : "%.0f",
                                           to_file_value (image, gtk_adjustment_get_value (level)));

  gtk_inscription_set_text (label, text);
}

static void
apply (ScContrastEditor *self, ScContrast contrast)
{
  float black = MIN (contrast.black[0], MIN (contrast.black[1], contrast.black[2])),
        white = MAX (contrast.white[0], MAX (contrast.white[1], contrast.white[2]));

  self->refreshing = TRUE;
  gtk_adjustment_set_value (self->black, white > black ? black : 0);
  gtk_adjustment_set_value (self->white, white > black ? white : 255);
  self->refreshing = FALSE;
  show_value (self->image, self->black, self->black_value);
  show_value (self->image, self->white, self->white_value);
  sc_canvas_set_contrast (self->canvas, &contrast);
  gtk_widget_queue_draw (GTK_WIDGET (self->plot));
}

static void
apply_range (ScContrastEditor *self, float black, float white)
{
  apply (self, black == 0 && white == 255
                   ? (ScContrast){ 0 }
                   : (ScContrast){ { black, black, black }, { white, white, white } });
}

/* Each pushes the other ahead of it. */
static void
on_moved (ScContrastEditor *self, GtkAdjustment *moved)
{
  double black = MIN (gtk_adjustment_get_value (self->black), 254),
         white = MAX (gtk_adjustment_get_value (self->white), 1);

  if (self->refreshing || self->image == NULL)
    return;
  gtk_toggle_button_set_active (self->automatic, FALSE);
  apply_range (self, moved == self->black ? black : MIN (black, white - 1),
               moved == self->white ? white : MAX (white, black + 1));
}

static void
on_automatic (ScContrastEditor *self)
{
  if (self->image != NULL)
    apply (self, gtk_toggle_button_get_active (self->automatic)
                     ? sc_levels_fit (self->levels, self->image)
                     : (ScContrast){ 0 });
}

static float
carry_level (const ScImage *from, const ScImage *to, GtkAdjustment *level)
{
  return (float) (255 * (to_file_value (from, gtk_adjustment_get_value (level)) - to->format.black)
                  / (to->format.white - to->format.black));
}

/* From page to page, levels that the user has set keep their values in the file. */
static void
follow_image (ScContrastEditor *self)
{
  ScImage *image = sc_session_get_document (self->session)->image;

  if (image == self->image)
    return;

  g_autoptr (ScImage) last = self->image;
  self->image = sc_image_ref (image);
  g_free (self->levels);
  self->levels = sc_levels_survey (image);
  if (last == NULL || !sc_image_shares_file (last, image) || last->channel != image->channel)
    gtk_toggle_button_set_active (self->automatic, sc_levels_need_fitting (self->levels, image));
  else if (!gtk_toggle_button_get_active (self->automatic))
    {
      apply_range (self, carry_level (last, image, self->black),
                   carry_level (last, image, self->white));
      return;
    }
  on_automatic (self);
}

/* Heights follow the logarithm of the count, or the ground's peak would be all there is. */
static void
draw_plot (GtkDrawingArea *area G_GNUC_UNUSED, cairo_t *cr, int width, int height, gpointer data)
{
  const ScContrastEditor *self = data;
  double left = width * gtk_adjustment_get_value (self->black) / 255,
         right = width * gtk_adjustment_get_value (self->white) / 255;
  double counts[BARS] = { 0 }, most = 1;

  for (int c = 0; self->levels != NULL && c < self->levels->colors; c++)
    for (int bin = 0; bin < SC_LEVEL_BINS; bin++)
      most = fmax (most, counts[bin * BARS / SC_LEVEL_BINS] += self->levels->counts[c][bin]);
  cairo_set_source_rgba (cr, 0.5, 0.5, 0.5, 0.12);
  cairo_paint (cr);
  cairo_set_source_rgba (cr, 0.21, 0.52, 0.89, 0.2);
  cairo_rectangle (cr, left, 0, right - left, height);
  cairo_fill (cr);
  for (int bar = 0; bar < BARS; bar++)
    cairo_rectangle (cr, (double) width * bar / BARS, height, (double) width / BARS,
                     -(height - 2) * log1p (counts[bar]) / log1p (most));
  cairo_set_source_rgb (cr, 0.5, 0.5, 0.5);
  cairo_fill (cr);
}

static void
sc_contrast_editor_finalize (GObject *object)
{
  ScContrastEditor *self = SC_CONTRAST_EDITOR (object);

  g_clear_pointer (&self->image, sc_image_unref);
  g_free (self->levels);
  G_OBJECT_CLASS (sc_contrast_editor_parent_class)->finalize (object);
}

static void
sc_contrast_editor_class_init (ScContrastEditorClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = sc_contrast_editor_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/seedcut/Seedcut/panels/contrast-editor.ui");
  gtk_widget_class_bind_template_child (widget_class, ScContrastEditor, automatic);
  gtk_widget_class_bind_template_child (widget_class, ScContrastEditor, plot);
  gtk_widget_class_bind_template_child (widget_class, ScContrastEditor, black);
  gtk_widget_class_bind_template_child (widget_class, ScContrastEditor, white);
  gtk_widget_class_bind_template_child (widget_class, ScContrastEditor, black_value);
  gtk_widget_class_bind_template_child (widget_class, ScContrastEditor, white_value);
  gtk_widget_class_bind_template_callback (widget_class, on_automatic);
  gtk_widget_class_bind_template_callback (widget_class, on_moved);
}

static void
sc_contrast_editor_init (ScContrastEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drawing_area_set_draw_func (self->plot, draw_plot, self, NULL);
}

GtkWidget *
sc_contrast_editor_new (ScSession *session, ScCanvas *canvas)
{
  ScContrastEditor *self = g_object_new (SC_TYPE_CONTRAST_EDITOR, NULL);

  self->session = session;
  self->canvas = canvas;
  g_signal_connect_object (session, "document-changed", G_CALLBACK (follow_image), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
