#include "config.h"

#include <glib/gi18n.h>

#include "app/formats/palette/palette-file.h"
#include "ui/dialogs.h"
#include "ui/panels/histogram-plot.h"
#include "ui/panels/label.h"
#include "ui/panels/panels.h"
#include "ui/panels/swatches.h"

#define SC_TYPE_COLORS_PANEL (sc_colors_panel_get_type ())
G_DECLARE_FINAL_TYPE (ScColorsPanel, sc_colors_panel, SC, COLORS_PANEL, GtkBox)

struct _ScColorsPanel
{
  GtkBox parent_instance;

  ScSession *session;
  ScCanvas *canvas;
  ScSwatches *swatches;
  GtkLabel *summary, *selection;
  GtkToggleButton *lock, *object_only;
  GtkWidget *plot;

  guint shown_serial; /* of the indices */
  ScColorCounts whole, object;
};

G_DEFINE_FINAL_TYPE (ScColorsPanel, sc_colors_panel, GTK_TYPE_BOX)

static void
redraw_plot (ScColorsPanel *self)
{
  gtk_widget_queue_draw (self->plot);
}

static void
on_status_changed (ScColorsPanel *self, ScSession *session)
{
  const ScResult *result = sc_session_get_result (session);

  if (result == NULL || result->draft || result->scene.indices == NULL
      || result->scene.indices->serial == self->shown_serial)
    return;

  int count = result->palette.count;
  double psnr = sc_palette_psnr (&result->palette);

  self->shown_serial = result->scene.indices->serial;
  self->whole = result->whole_counts;
  self->object = result->scene.matte != NULL ? result->object_counts : result->whole_counts;
  sc_swatches_show (self->swatches, result);
  sc_label_take_text (
      self->summary,
      isfinite (psnr) ? g_strdup_printf (
          ngettext ("%d color · %.1f dB", "%d colors · %.1f dB", count), count, psnr)
                      : g_strdup_printf (
                          ngettext ("%d color · no error", "%d colors · no error", count), count));
  gtk_widget_set_sensitive (gtk_widget_get_parent (GTK_WIDGET (self->object_only)),
                            result->scene.matte != NULL);
  redraw_plot (self);
}

static void
draw_plot (GtkDrawingArea *area G_GNUC_UNUSED, cairo_t *cr, int width, int height, gpointer data)
{
  const ScColorsPanel *self = data;

  sc_histogram_plot (
      cr, gtk_toggle_button_get_active (self->object_only) ? &self->object : &self->whole, width,
      height);
}

static void
on_pointed (ScColorsPanel *self, int entry)
{
  g_object_set (self->canvas, "highlight", entry, NULL);
}

static void
on_selected (ScColorsPanel *self)
{
  int entry = sc_swatches_get_selected (self->swatches);

  sc_label_take_text (self->selection, sc_swatches_describe (self->swatches, entry));
  gtk_toggle_button_set_active (self->lock,
                                entry < sc_swatches_get_palette (self->swatches)->n_locked);
}

static ScColor
selected_color (const ScColorsPanel *self)
{
  return sc_swatches_get_palette (self->swatches)
      ->colors[sc_swatches_get_selected (self->swatches)];
}

static void
on_activated (ScColorsPanel *self)
{
  g_autofree char *hex = sc_color_format (selected_color (self));
  g_autofree char *message = g_strdup_printf (_ ("Copied %s"), hex);

  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self->swatches)), hex);
  gtk_widget_activate_action (GTK_WIDGET (self->swatches), "win.toast", "s", message);
}

/* Locks the selected entry at `color`, or frees it for NULL. Locked entries come first, so the
 * selection follows it there. */
static void
relock (ScColorsPanel *self, const ScColor *color)
{
  const ScPalette *palette = sc_swatches_get_palette (self->swatches);
  g_autoptr (GArray) locked = g_array_new (FALSE, FALSE, sizeof (ScColor));
  int entry = MIN (sc_swatches_get_selected (self->swatches), palette->n_locked);

  g_array_append_vals (locked, palette->colors, palette->n_locked);
  if (entry < palette->n_locked)
    g_array_remove_index (locked, entry);
  if (color != NULL)
    g_array_insert_vals (locked, entry, color, 1);
  sc_session_lock_colors (self->session, (const ScColor *) locked->data, (int) locked->len);
  sc_swatches_select (self->swatches, entry);
}

static void
on_lock (ScColorsPanel *self)
{
  ScColor color = selected_color (self);

  relock (self, sc_swatches_get_selected (self->swatches)
                        < sc_swatches_get_palette (self->swatches)->n_locked
                    ? NULL
                    : &color);
}

static void
on_color_chosen (ScColor color, gpointer self)
{
  relock (self, &color);
}

static void
on_edit (ScColorsPanel *self)
{
  sc_dialog_color (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self->swatches))), _ ("Edit Color"),
                   selected_color (self), on_color_chosen, self);
}

static void
sc_colors_panel_finalize (GObject *object)
{
  g_clear_object (&SC_COLORS_PANEL (object)->canvas);
  G_OBJECT_CLASS (sc_colors_panel_parent_class)->finalize (object);
}

static void
sc_colors_panel_class_init (ScColorsPanelClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = sc_colors_panel_finalize;
  g_type_ensure (SC_TYPE_SWATCHES);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/seedcut/Seedcut/panels/colors-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, ScColorsPanel, swatches);
  gtk_widget_class_bind_template_child (widget_class, ScColorsPanel, summary);
  gtk_widget_class_bind_template_child (widget_class, ScColorsPanel, selection);
  gtk_widget_class_bind_template_child (widget_class, ScColorsPanel, lock);
  gtk_widget_class_bind_template_child (widget_class, ScColorsPanel, object_only);
  gtk_widget_class_bind_template_child (widget_class, ScColorsPanel, plot);
  gtk_widget_class_bind_template_callback (widget_class, on_pointed);
  gtk_widget_class_bind_template_callback (widget_class, on_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_lock);
  gtk_widget_class_bind_template_callback (widget_class, on_edit);
  gtk_widget_class_bind_template_callback (widget_class, redraw_plot);
}

static void
sc_colors_panel_init (ScColorsPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->plot), draw_plot, self, NULL);
}

GtkWidget *
sc_colors_panel_new (ScSession *session, ScCanvas *canvas)
{
  ScStagePanel *stage = sc_stage_panel_new (session, SC_STAGE_COLORS);
  ScColorsPanel *self = g_object_new (SC_TYPE_COLORS_PANEL, NULL);

  self->session = session;
  self->canvas = g_object_ref (canvas);
  g_signal_connect_object (session, "status-changed", G_CALLBACK (on_status_changed), self,
                           G_CONNECT_SWAPPED);
  sc_stage_panel_add (stage, GTK_WIDGET (self));
  return GTK_WIDGET (stage);
}
