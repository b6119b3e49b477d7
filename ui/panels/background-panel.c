#include "ui/panels/panels.h"

GtkWidget *
sc_background_panel_new (ScSession *session, ScCanvas *canvas G_GNUC_UNUSED)
{
  return GTK_WIDGET (sc_stage_panel_new (session, SC_STAGE_BACKGROUND));
}
