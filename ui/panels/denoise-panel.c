#include "config.h"

#include <glib/gi18n.h>

#include "ui/panels/label.h"
#include "ui/panels/noise-plot.h"
#include "ui/panels/panels.h"

static void
on_auto (ScSession *session)
{
  g_autoptr (ScDocument) edited = sc_document_copy (sc_session_get_document (session));

  for (ScParam param = 0; param < SC_N_PARAMS; param++)
    if (sc_param_spec (param)->methods != 0 && sc_params_method_uses (&edited->params, param))
      edited->params.value[param] = SC_AUTO;
  if (!sc_params_equal (&edited->params, &sc_session_get_document (session)->params))
    sc_session_edit (session, edited);
}

static void
show_noise (ScSession *session, GtkLabel *label)
{
  const ScResult *result = sc_session_get_result (session);

  if (result != NULL)
    sc_label_take_text (
        label, g_strdup_printf (_ ("Measured noise: %.1f"), sc_result_get_noise_sigma (result)));
}

/* The profile is plotted anew only when it changes, and not with every frame of a drag. */
static void
keep_noise (ScSession *session, GObject *plot)
{
  const ScResult *result = sc_session_get_result (session);
  ScNoise *shown = g_object_get_data (plot, "noise");

  if (result == NULL || sc_noise_equal (shown, &result->noise))
    return;
  *shown = result->noise;
  gtk_widget_queue_draw (GTK_WIDGET (plot));
}

static void
draw_plot (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer shown)
{
  sc_noise_plot (GTK_WIDGET (area), cr, &((const ScNoise *) shown)->profile, width, height);
}

static void
set_up_plot (GObject *plot, ScSession *session)
{
  ScNoise *shown = g_new0 (ScNoise, 1);

  g_object_set_data (plot, "noise", shown);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (plot), draw_plot, shown, g_free);
  g_signal_connect_object (session, "status-changed", G_CALLBACK (keep_noise), plot, 0);
}

GtkWidget *
sc_denoise_panel_new (ScSession *session)
{
  ScStagePanel *panel = sc_stage_panel_new (session, SC_STAGE_DENOISE);
  g_autoptr (GtkBuilder) builder = sc_stage_panel_add_resource (panel, "denoise-panel.ui");

  g_signal_connect_swapped (gtk_builder_get_object (builder, "auto"), "clicked",
                            G_CALLBACK (on_auto), session);
  g_signal_connect_object (session, "status-changed", G_CALLBACK (show_noise),
                           gtk_builder_get_object (builder, "noise"), 0);
  set_up_plot (gtk_builder_get_object (builder, "plot"), session);
  return GTK_WIDGET (panel);
}
