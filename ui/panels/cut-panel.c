#include "ui/panels/panels.h"

GtkWidget *
sc_cut_panel_new (ScSession *session)
{
  return GTK_WIDGET (sc_stage_panel_new (session, SC_STAGE_CUT));
}
