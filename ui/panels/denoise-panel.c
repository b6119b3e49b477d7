#include "config.h"

#include <glib/gi18n.h>

#include "ui/panels/label.h"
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
    sc_label_take_text (label, g_strdup_printf (_ ("Measured noise: %.1f"), result->noise.sigma));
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
  return GTK_WIDGET (panel);
}
