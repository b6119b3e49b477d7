#pragma once

#include <gtk/gtk.h>

#include "app/document/scale.h"

/* A bar of a round length at the widget's lower left. `zoom` is in logical pixels an image pixel.
 * An unknown scale has none. */
void sc_scale_bar_snapshot (GtkWidget *widget, GtkSnapshot *snapshot, const ScScale *scale,
                            double zoom);
