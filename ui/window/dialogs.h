/* Stock dialogs. Their API differs most between GTK versions, so they are all here. */
#pragma once

#include <gtk/gtk.h>

/* Not called if the user cancels. */
typedef void (*ScFileChosen) (GtkWindow *parent, GFile *file, gpointer data);

/* Takes over `filter`. "All Files" is offered beside it, since contents decide the format. */
void sc_dialog_open (GtkWindow *parent, const char *title, GtkFileFilter *filter,
                     ScFileChosen chosen, gpointer data);
/* Starts in the folder of the file `beside`, which may be NULL. It asks before replacing a file. */
void sc_dialog_save (GtkWindow *parent, const char *title, const char *beside, const char *name,
                     ScFileChosen chosen, gpointer data);

void sc_dialog_error (GtkWindow *parent, const char *heading, const char *message);
void sc_dialog_about (GtkWindow *parent);
