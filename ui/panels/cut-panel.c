#include "ui/panels/panels.h"

GtkWidget *
sc_cut_panel_new (ScSession *session)
{
  ScStagePanel *panel = sc_stage_panel_new (session, SC_STAGE_CUT);
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource ("/org/seedcut/Seedcut/panels/cut-panel.ui");

  sc_stage_panel_add (panel, GTK_WIDGET (gtk_builder_get_object (builder, "views")));
  return GTK_WIDGET (panel);
}
