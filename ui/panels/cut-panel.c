#include "ui/panels/panels.h"

GtkWidget *
sc_cut_panel_new (ScSession *session)
{
  ScStagePanel *panel = sc_stage_panel_new (session, SC_STAGE_CUT);

  g_object_unref (sc_stage_panel_add_resource (panel, "cut-panel.ui"));
  return GTK_WIDGET (panel);
}
