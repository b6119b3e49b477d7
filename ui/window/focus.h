/* Hands the keyboard back to the canvas when the pointer is done with a control. Focus that came by
 * Tab stays, and so does that of an entry, a list or an open menu. */

#pragma once

#include <gtk/gtk.h>

/* Both live as long as the window. */
void sc_focus_return_after_clicks (GtkWindow *window, GtkWidget *canvas);
