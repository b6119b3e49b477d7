/* The measurements of the objects on show, with their count and a histogram. Selecting a row
 * selects its object, and the other way round. It measures in the background, and only while it is
 * visible. */
#pragma once

#include "ui/canvas/canvas.h"

#define SC_TYPE_TABLE_PANE (sc_table_pane_get_type ())
G_DECLARE_FINAL_TYPE (ScTablePane, sc_table_pane, SC, TABLE_PANE, GtkBox)

void sc_table_pane_set_session (ScTablePane *self, ScSession *session, ScCanvas *canvas);
/* A narrow one is lower, and has no histogram. */
void sc_table_pane_set_narrow (ScTablePane *self, gboolean narrow);
