/* Makes a menu button filter a folder by progress and by class, with a count for each. */

#pragma once

#include <gtk/gtk.h>

#include "app/workspace/tour.h"

/* `tour` may be NULL.  */
void sc_filter_button_attach (GtkMenuButton *button, ScTour *tour);
/* A narrow one shows its icon alone. */
void sc_filter_button_set_narrow (GtkMenuButton *button, gboolean narrow);
