/* The lists of unsaved work and of recent files. Their entries activate "win.open-uri". */

#pragma once

#include <gtk/gtk.h>

/* `restore_button` offers the newest unsaved work, and hides if there is none. */
void sc_recent_list_unsaved (GMenu *menu, GtkButton *restore_button);
void sc_recent_list_files (GMenu *menu);
