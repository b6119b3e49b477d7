#include "config.h"

#include <glib/gi18n.h>

#include "app/formats/palette/palette-file.h"
#include "app/workspace/inks.h"
#include "ui/panels/histogram-plot.h"
#include "ui/panels/label.h"
#include "ui/panels/panels.h"
#include "ui/panels/swatch-editor.h"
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
  GtkToggleButton *lock, *merge, *object_only;
  GtkWidget *dither_note, *merge_hint;
  ScHistogramPlot *plot;

  int merging;              /* the ink that waits for another to join, or -1 */
  ScPalette edited_palette; /* as it was when the editor opened */
  int edited_ink;

  guint shown_serial; /* of the indices */
  ScColorCounts whole, object;
};

G_DEFINE_FINAL_TYPE (ScColorsPanel, sc_colors_panel, GTK_TYPE_BOX)

static void
redraw_plot (ScColorsPanel *self)
{
  sc_histogram_plot_show (
      self->plot, gtk_toggle_button_get_active (self->object_only) ? &self->object : &self->whole);
}

static void
on_document_changed (ScColorsPanel *self, ScSession *session)
{
  const ScDocument *document = sc_session_get_document (session);

  gtk_toggle_button_set_active (self->merge, FALSE);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "inks.restore-all",
                                 document->recolorings != NULL);
  gtk_widget_set_visible (self->dither_note, document->params.value[SC_PARAM_DITHER] != 0
                                                 && document->params.value[SC_PARAM_DESPECKLE] > 1);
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
  gtk_toggle_button_set_active (self->merge, FALSE);
  gtk_widget_set_sensitive (GTK_WIDGET (self->merge), count > 1);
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
on_pointed (ScColorsPanel *self, int entry)
{
  g_object_set (self->canvas, "highlight", entry, NULL);
}

static void
on_selected (ScColorsPanel *self)
{
  const ScPalette *palette = sc_swatches_get_palette (self->swatches);
  int ink = sc_swatches_get_selected (self->swatches);

  sc_label_take_text (self->selection, sc_swatches_describe (self->swatches, ink));
  gtk_toggle_button_set_active (self->lock, ink < palette->n_locked);
  gtk_widget_set_sensitive (GTK_WIDGET (self->lock), palette->count > 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "inks.edit", palette->count > 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "inks.copy", palette->count > 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "inks.restore",
                                 sc_inks_is_recolored (palette, ink));
}

static void
copy (GtkWidget *widget, const char *name G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED)
{
  ScSwatches *swatches = SC_COLORS_PANEL (widget)->swatches;
  g_autofree char *hex = sc_color_format (
      sc_swatches_get_palette (swatches)->colors[sc_swatches_get_selected (swatches)]);
  g_autofree char *message = g_strdup_printf (_ ("Copied %s"), hex);

  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), hex);
  gtk_widget_activate_action (widget, "win.toast", "s", message);
}

/* Locked inks come first, so the selection follows the ink there. */
static void
on_lock (ScColorsPanel *self)
{
  const ScPalette *palette = sc_swatches_get_palette (self->swatches);
  int ink = sc_swatches_get_selected (self->swatches);

  sc_inks_set_locked (self->session, palette, ink, ink >= palette->n_locked);
  sc_swatches_select (self->swatches, MIN (ink, palette->n_locked));
}

static void
on_edited (ScSwatchEdit how, ScColor color, gpointer data)
{
  ScColorsPanel *self = data;

  if (how == SC_SWATCH_RECOLOR)
    sc_inks_recolor (self->session, &self->edited_palette, self->edited_ink, color);
  else
    {
      sc_inks_attract (self->session, &self->edited_palette, self->edited_ink, color);
      sc_swatches_select (self->swatches, MIN (self->edited_ink, self->edited_palette.n_locked));
    }
}

static void
edit (GtkWidget *widget, const char *name G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED)
{
  ScColorsPanel *self = SC_COLORS_PANEL (widget);

  gtk_toggle_button_set_active (self->merge, FALSE);
  on_pointed (self, 0);
  self->edited_palette = *sc_swatches_get_palette (self->swatches);
  self->edited_ink = sc_swatches_get_selected (self->swatches);
  sc_swatch_editor_present (GTK_WINDOW (gtk_widget_get_root (widget)),
                            self->edited_palette.colors[self->edited_ink], on_edited, self);
}

static void
restore (GtkWidget *widget, const char *name G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED)
{
  ScColorsPanel *self = SC_COLORS_PANEL (widget);

  sc_inks_restore (self->session, sc_swatches_get_palette (self->swatches),
                   sc_swatches_get_selected (self->swatches));
}

static void
restore_all (GtkWidget *widget, const char *name G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED)
{
  sc_inks_restore_all (SC_COLORS_PANEL (widget)->session);
}

/* The swatches take the keyboard, for choosing the other ink or for Escape. */
static void
on_merge_toggled (ScColorsPanel *self)
{
  gboolean is_merging = gtk_toggle_button_get_active (self->merge);

  self->merging = is_merging ? sc_swatches_get_selected (self->swatches) : -1;
  gtk_widget_set_visible (self->merge_hint, is_merging);
  if (is_merging)
    gtk_widget_grab_focus (GTK_WIDGET (self->swatches));
}

static gboolean
cancel_merge (GtkWidget *widget, GVariant *arguments G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
  ScColorsPanel *self = SC_COLORS_PANEL (widget);
  gboolean was_merging = self->merging >= 0;

  gtk_toggle_button_set_active (self->merge, FALSE);
  return was_merging;
}

static void
on_picked (ScColorsPanel *self)
{
  const ScPalette *palette = sc_swatches_get_palette (self->swatches);
  int ink = self->merging, into = sc_swatches_get_selected (self->swatches);

  gtk_toggle_button_set_active (self->merge, FALSE);
  if (ink < 0 || ink == into)
    return;
  on_pointed (self, 0);
  sc_inks_recolor (self->session, palette, ink, palette->colors[into]);
}

static void
on_activated (ScColorsPanel *self)
{
  if (self->merging >= 0)
    on_picked (self);
  else
    gtk_widget_activate_action (GTK_WIDGET (self), "inks.edit", NULL);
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
  g_type_ensure (SC_TYPE_HISTOGRAM_PLOT);
  g_type_ensure (SC_TYPE_SWATCHES);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/seedcut/Seedcut/panels/colors-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, ScColorsPanel, swatches);
  gtk_widget_class_bind_template_child (widget_class, ScColorsPanel, summary);
  gtk_widget_class_bind_template_child (widget_class, ScColorsPanel, selection);
  gtk_widget_class_bind_template_child (widget_class, ScColorsPanel, lock);
  gtk_widget_class_bind_template_child (widget_class, ScColorsPanel, merge);
  gtk_widget_class_bind_template_child (widget_class, ScColorsPanel, merge_hint);
  gtk_widget_class_bind_template_child (widget_class, ScColorsPanel, dither_note);
  gtk_widget_class_bind_template_child (widget_class, ScColorsPanel, object_only);
  gtk_widget_class_bind_template_child (widget_class, ScColorsPanel, plot);
  gtk_widget_class_bind_template_callback (widget_class, on_pointed);
  gtk_widget_class_bind_template_callback (widget_class, on_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_lock);
  gtk_widget_class_bind_template_callback (widget_class, on_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_merge_toggled);
  gtk_widget_class_bind_template_callback (widget_class, redraw_plot);
  gtk_widget_class_install_action (widget_class, "inks.edit", NULL, edit);
  gtk_widget_class_install_action (widget_class, "inks.copy", NULL, copy);
  gtk_widget_class_install_action (widget_class, "inks.restore", NULL, restore);
  gtk_widget_class_install_action (widget_class, "inks.restore-all", NULL, restore_all);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Escape, 0, cancel_merge, NULL);
}

static void
sc_colors_panel_init (ScColorsPanel *self)
{
  self->merging = -1;
  gtk_widget_init_template (GTK_WIDGET (self));
  on_selected (self);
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
  g_signal_connect_object (session, "document-changed", G_CALLBACK (on_document_changed), self,
                           G_CONNECT_SWAPPED);
  sc_stage_panel_add (stage, GTK_WIDGET (self));
  return GTK_WIDGET (stage);
}
