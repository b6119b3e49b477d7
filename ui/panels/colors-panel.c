#include "config.h"

#include <glib/gi18n.h>

#include "app/formats/palette/palette-file.h"
#include "ui/panels/histogram-plot.h"
#include "ui/panels/label.h"
#include "ui/panels/panels.h"
#include "ui/panels/swatches.h"
#include "ui/window/dialogs.h"

typedef struct
{
  ScSession *session;
  ScCanvas *canvas;
  ScSwatches *swatches;
  GtkLabel *summary, *selection;
  GtkToggleButton *lock, *object_only;
  GtkWidget *plot;

  guint shown_serial; /* of the indices */
  ScColorCounts whole, object;
} Panel;

static void
on_status_changed (ScSession *session, GObject *widget)
{
  Panel *panel = g_object_get_data (widget, "panel");
  const ScResult *result = sc_session_get_result (session);

  if (result == NULL || result->draft || result->scene.indices == NULL
      || result->scene.indices->serial == panel->shown_serial)
    return;

  int count = result->palette.count;
  double psnr = sc_palette_psnr (&result->palette);

  panel->shown_serial = result->scene.indices->serial;
  panel->whole = result->whole_counts;
  panel->object = result->scene.matte != NULL ? result->object_counts : result->whole_counts;
  sc_swatches_show (panel->swatches, result);
  sc_label_take_text (
      panel->summary,
      isfinite (psnr) ? g_strdup_printf (
          ngettext ("%d color · %.1f dB", "%d colors · %.1f dB", count), count, psnr)
                      : g_strdup_printf (
                          ngettext ("%d color · no error", "%d colors · no error", count), count));
  gtk_widget_set_sensitive (gtk_widget_get_parent (GTK_WIDGET (panel->object_only)),
                            result->scene.matte != NULL);
  gtk_widget_queue_draw (panel->plot);
}

static void
draw_plot (GtkDrawingArea *area G_GNUC_UNUSED, cairo_t *cr, int width, int height, gpointer data)
{
  const Panel *panel = data;

  sc_histogram_plot (
      cr, gtk_toggle_button_get_active (panel->object_only) ? &panel->object : &panel->whole, width,
      height);
}

static void
on_pointed (Panel *panel, int entry)
{
  g_object_set (panel->canvas, "highlight", entry, NULL);
}

static void
on_selected (Panel *panel)
{
  int entry = sc_swatches_get_selected (panel->swatches);

  sc_label_take_text (panel->selection, sc_swatches_describe (panel->swatches, entry));
  gtk_toggle_button_set_active (panel->lock,
                                entry < sc_swatches_get_palette (panel->swatches)->n_locked);
}

static ScColor
selected_color (const Panel *panel)
{
  return sc_swatches_get_palette (panel->swatches)
      ->colors[sc_swatches_get_selected (panel->swatches)];
}

static void
on_activated (Panel *panel)
{
  g_autofree char *hex = sc_color_format (selected_color (panel));
  g_autofree char *message = g_strdup_printf (_ ("Copied %s"), hex);

  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (panel->swatches)), hex);
  gtk_widget_activate_action (GTK_WIDGET (panel->swatches), "win.toast", "s", message);
}

/* Locks the selected entry at `color`, or frees it for NULL. Locked entries come first, so the
 * selection follows it there. */
static void
relock (Panel *panel, const ScColor *color)
{
  const ScPalette *palette = sc_swatches_get_palette (panel->swatches);
  g_autoptr (GArray) locked = g_array_new (FALSE, FALSE, sizeof (ScColor));
  int entry = MIN (sc_swatches_get_selected (panel->swatches), palette->n_locked);

  g_array_append_vals (locked, palette->colors, palette->n_locked);
  if (entry < palette->n_locked)
    g_array_remove_index (locked, entry);
  if (color != NULL)
    g_array_insert_vals (locked, entry, color, 1);
  sc_session_lock_colors (panel->session, (const ScColor *) locked->data, (int) locked->len);
  sc_swatches_select (panel->swatches, entry);
}

static void
on_lock (Panel *panel)
{
  ScColor color = selected_color (panel);

  relock (panel, sc_swatches_get_selected (panel->swatches)
                         < sc_swatches_get_palette (panel->swatches)->n_locked
                     ? NULL
                     : &color);
}

static void
on_color_chosen (ScColor color, gpointer panel)
{
  relock (panel, &color);
}

static void
on_edit (Panel *panel)
{
  sc_dialog_color (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (panel->swatches))),
                   _ ("Edit Color"), selected_color (panel), on_color_chosen, panel);
}

GtkWidget *
sc_colors_panel_new (ScSession *session, ScCanvas *canvas)
{
  g_type_ensure (SC_TYPE_SWATCHES);

  ScStagePanel *widget = sc_stage_panel_new (session, SC_STAGE_COLORS);
  g_autoptr (GtkBuilder) builder = sc_stage_panel_add_resource (widget, "colors-panel.ui");
  Panel *panel = g_new0 (Panel, 1);

  panel->session = session;
  panel->canvas = canvas;
  panel->swatches = SC_SWATCHES (gtk_builder_get_object (builder, "swatches"));
  panel->summary = GTK_LABEL (gtk_builder_get_object (builder, "summary"));
  panel->selection = GTK_LABEL (gtk_builder_get_object (builder, "selection"));
  panel->lock = GTK_TOGGLE_BUTTON (gtk_builder_get_object (builder, "lock"));
  panel->object_only = GTK_TOGGLE_BUTTON (gtk_builder_get_object (builder, "object_only"));
  panel->plot = GTK_WIDGET (gtk_builder_get_object (builder, "plot"));
  g_object_set_data_full (G_OBJECT (widget), "panel", panel, g_free);
  g_object_set_data_full (G_OBJECT (widget), "canvas", g_object_ref (canvas), g_object_unref);

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (panel->plot), draw_plot, panel, NULL);
  g_signal_connect_swapped (panel->object_only, "toggled", G_CALLBACK (gtk_widget_queue_draw),
                            panel->plot);
  g_signal_connect_swapped (panel->swatches, "pointed", G_CALLBACK (on_pointed), panel);
  g_signal_connect_swapped (panel->swatches, "selected", G_CALLBACK (on_selected), panel);
  g_signal_connect_swapped (panel->swatches, "activated", G_CALLBACK (on_activated), panel);
  g_signal_connect_swapped (panel->lock, "clicked", G_CALLBACK (on_lock), panel);
  g_signal_connect_swapped (gtk_builder_get_object (builder, "edit"), "clicked",
                            G_CALLBACK (on_edit), panel);
  g_signal_connect_object (session, "status-changed", G_CALLBACK (on_status_changed), widget, 0);
  return GTK_WIDGET (widget);
}
