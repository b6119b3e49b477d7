/* The button that a background needs: for its color, for its picture, or none.
 *
 * It emits "changed" when the user has chosen. */
#pragma once

#include <gtk/gtk.h>

#include "app/document/document.h"

#define SC_TYPE_GROUND_CHOOSER (sc_ground_chooser_get_type ())
G_DECLARE_FINAL_TYPE (ScGroundChooser, sc_ground_chooser, SC, GROUND_CHOOSER, GtkBox)

void sc_ground_chooser_show (ScGroundChooser *self, ScBackgroundKind kind, ScBackground background);
ScBackground sc_ground_chooser_get (ScGroundChooser *self);
