/* A list row that edits one parameter of the session's document: a switch, a drop-down, or a
 * slider with a number entry and a reset button, as its ScParamSpec says. */
#pragma once

#include <gtk/gtk.h>

#include "app/workspace/session.h"

#define SC_TYPE_PARAM_ROW (sc_param_row_get_type ())
G_DECLARE_FINAL_TYPE (ScParamRow, sc_param_row, SC, PARAM_ROW, GtkListBoxRow)

/* A refused entry activates the action "win.toast" with the reason. */
GtkWidget *sc_param_row_new (ScSession *session, ScParam param);
