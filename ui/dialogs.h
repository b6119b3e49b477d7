/* Stock dialogs. Their API differs most between GTK versions, so they are all here. */
#pragma once

#include <gtk/gtk.h>

#include "gpu/pixels/pixels.h"

/* Not called if the user cancels, or if the parent has gone. */
typedef void (*ScFileChosen) (GFile *file, gpointer data);

typedef void (*ScColorChosen) (ScColor color, gpointer data);

/* `response` is "accept", "discard" or "cancel". */
typedef void (*ScAnswered) (const char *response, gpointer data);

typedef enum
{
  SC_FILES_IMAGES,
  SC_FILES_IMAGES_AND_PROJECTS,
  SC_FILES_PALETTES,
  SC_FILES_JSON,
} ScFiles;

/* "All Files" is offered too, since contents decide the format. */
void sc_dialog_open (GtkWindow *parent, const char *title, ScFiles files, ScFileChosen chosen,
                     gpointer data);
/* Starts in the folder of the file `beside`, which may be NULL. It asks before replacing a file. */
void sc_dialog_save (GtkWindow *parent, const char *title, const char *beside, const char *name,
                     ScFileChosen chosen, gpointer data);

void sc_dialog_folder (GtkWindow *parent, const char *title, ScFileChosen chosen, gpointer data);

void sc_dialog_error (GtkWindow *parent, const char *heading, const char *message);
void sc_dialog_color (GtkWindow *parent, const char *title, ScColor color, ScColorChosen chosen,
                      gpointer data);

/* `discard` may be NULL. */
void sc_dialog_ask (GtkWindow *parent, const char *heading, const char *message,
                    const char *discard, const char *accept, ScAnswered answered, gpointer data);
/* `answered` gets the text, unless the user cancels. */
void sc_dialog_ask_text (GtkWindow *parent, const char *heading, const char *message,
                         const char *accept, ScAnswered answered, gpointer data);
void sc_dialog_about (GtkWindow *parent, const char *debug_info);

/* Shrinks its default size to that of the window it is transient for. */
void sc_dialog_fit (GtkWindow *dialog);

GdkRGBA sc_color_to_rgba (ScColor color);
ScColor sc_color_from_chooser (GtkColorChooser *chooser);
