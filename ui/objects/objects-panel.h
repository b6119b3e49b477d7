/* The sidebar's list of objects, with the selected one's name and class. It shows once there is an
 * object. */

#pragma once

#include <gtk/gtk.h>

#include "app/workspace/session.h"

#define SC_TYPE_OBJECTS_PANEL (sc_objects_panel_get_type ())
G_DECLARE_FINAL_TYPE (ScObjectsPanel, sc_objects_panel, SC, OBJECTS_PANEL, GtkBox)

/* The session outlives the panel. `canvas` gets the keyboard back after typing. */
ScObjectsPanel *sc_objects_panel_new (ScSession *session, GtkWidget *canvas);

/* The ids of the chosen objects, with the one that the brush edits first. */
GArray *sc_objects_panel_dup_chosen (ScObjectsPanel *self);
void sc_objects_panel_edit_name (ScObjectsPanel *self);
void sc_objects_panel_edit_class (ScObjectsPanel *self);
