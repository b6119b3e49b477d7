/* What a window's commands work with: its workspace and editor, and its ways to tell the user. The
 * window owns it, and slow work keeps it beyond the window's end. */

#pragma once

#include <adwaita.h>

#include "app/workspace/workspace.h"
#include "ui/window/editor.h"

#define SC_TYPE_SHELL (sc_shell_get_type ())
G_DECLARE_FINAL_TYPE (ScShell, sc_shell, SC, SHELL, GObject)

/* The widgets are of one window. */
ScShell *sc_shell_new (ScWorkspace *workspace, ScEditor *editor, ScMessageBar *messages,
                       GtkSpinner *spinner);
/* Once the window is closed. */
void sc_shell_close (ScShell *self);

GtkWindow *sc_shell_get_window (ScShell *self);
ScEditor *sc_shell_get_editor (ScShell *self);
ScCanvas *sc_shell_get_canvas (ScShell *self);
ScObjectsPanel *sc_shell_get_objects (ScShell *self);
GtkWidget *sc_shell_get_table (ScShell *self);
ScWorkspace *sc_shell_get_workspace (ScShell *self);
/* NULL unless a folder is open. */
ScTour *sc_shell_get_tour (ScShell *self);
ScSession *sc_shell_get_session (ScShell *self);
ScDocument *sc_shell_get_document (ScShell *self);

/* An answer, which goes after a few seconds or with the next edit. */
void sc_shell_toast (ScShell *self, const char *text);
/* A message that goes with the open image or page. `text` may be NULL. */
void sc_shell_show_note (ScShell *self, const char *text);
/* Shows nothing for a cancellation. */
void sc_shell_show_error (ScShell *self, const char *heading, const GError *error);

/* Slow work keeps the spinner turning and the application running. Beginning it returns a new
 * reference. Ending it returns FALSE if the window has been closed meanwhile. */
ScShell *sc_shell_begin_work (ScShell *self);
gboolean sc_shell_end_work (ScShell *self);

/* For work that is about to begin. If it takes long, `text` shows with a button that cancels it. */
GCancellable *sc_shell_offer_cancel (ScShell *self, const char *text);
void sc_shell_cancel (ScShell *self);
