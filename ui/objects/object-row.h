/* One object in the list: its color, name and class, and buttons that hide and lock it. */

#pragma once

#include <gtk/gtk.h>

#include "app/workspace/session.h"

#define SC_TYPE_OBJECT_ROW (sc_object_row_get_type ())
G_DECLARE_FINAL_TYPE (ScObjectRow, sc_object_row, SC, OBJECT_ROW, GtkBox)

/* The session outlives the row. */
GtkWidget *sc_object_row_new (ScSession *session);
void sc_object_row_show (ScObjectRow *self, int id);

/* Asks for another color. `widget` is any in the session's window. */
void sc_object_choose_color (GtkWidget *widget, ScSession *session, int id);
