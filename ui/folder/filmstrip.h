/* The open folder's images, under the canvas, with its filter and its menu. */

#pragma once

#include <gtk/gtk.h>

#include "app/workspace/workspace.h"

#define SC_TYPE_FILMSTRIP (sc_filmstrip_get_type ())
G_DECLARE_FINAL_TYPE (ScFilmstrip, sc_filmstrip, SC, FILMSTRIP, GtkBox)

/* It shows while the workspace has a tour. The workspace outlives it. */
void sc_filmstrip_set_workspace (ScFilmstrip *self, ScWorkspace *workspace);
void sc_filmstrip_set_narrow (ScFilmstrip *self, gboolean narrow);
