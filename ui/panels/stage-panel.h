/* One stage in the sidebar: its switch, a row for each of its parameters, and the advanced ones
 * under an expander. */
#pragma once

#include <gtk/gtk.h>

#include "app/workspace/session.h"

#define SC_TYPE_STAGE_PANEL (sc_stage_panel_get_type ())
G_DECLARE_FINAL_TYPE (ScStagePanel, sc_stage_panel, SC, STAGE_PANEL, GtkBox)

ScStagePanel *sc_stage_panel_new (ScSession *session, ScStage stage);
/* Adds a row after the main parameters. */
void sc_stage_panel_add (ScStagePanel *self, GtkWidget *content);
/* Moves one of the main rows to that place. */
void sc_stage_panel_raise (ScStagePanel *self, GtkWidget *row, int place);
/* Adds the widget "content" of a .ui file. */
GtkBuilder *sc_stage_panel_add_resource (ScStagePanel *self, const char *name);
