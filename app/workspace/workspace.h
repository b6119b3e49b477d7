/* What is open in one window, without any widget: the session, where its document came from,
 * whether it is saved, and its autosave. It lives on the main thread.
 *
 * Signals:
 *   changed         the name or the saved state may have
 *   toured          a folder has been opened or left
 *   notice (text)   something that the user should know, and need not answer */

#pragma once

#include "app/workspace/session.h"
#include "app/workspace/source.h"
#include "app/workspace/tour.h"

#define SC_TYPE_WORKSPACE (sc_workspace_get_type ())
G_DECLARE_FINAL_TYPE (ScWorkspace, sc_workspace, SC, WORKSPACE, GObject)

ScWorkspace *sc_workspace_new (ScDeviceChoice choice);
ScSession *sc_workspace_get_session (ScWorkspace *self);

/* NULL unless a folder is open. Then the work is never modified, since the tour saves it. */
ScTour *sc_workspace_get_tour (ScWorkspace *self);

/* For people. NULL until something is opened. */
const char *sc_workspace_get_name (ScWorkspace *self);
/* NULL until the work is saved. */
const char *sc_workspace_get_project_path (ScWorkspace *self);
/* The folder's path, else the project's, else the image's, else NULL. */
const char *sc_workspace_get_path (ScWorkspace *self);
gboolean sc_workspace_is_modified (ScWorkspace *self);

/* These two replace the open work, which stays in its autosave if it is unsaved. After a failure
 * it stays open. The latest call wins, and cancels the earlier ones. A folder opens as a
 * tour, and so does an image that has work in its folder. */
void sc_workspace_open_async (ScWorkspace *self, const ScSource *source,
                              GAsyncReadyCallback callback, gpointer data);
/* To another image of the open image's folder. See sc_step_take(). Steps that
 * come while an image loads are taken after it. */
void sc_workspace_step_async (ScWorkspace *self, int steps, GAsyncReadyCallback callback,
                              gpointer data);

void sc_workspace_save_async (ScWorkspace *self, const char *path, GAsyncReadyCallback callback,
                              gpointer data);

/* Finishes any of the three. */
gboolean sc_workspace_finish (ScWorkspace *self, GAsyncResult *result, GError **error);

/* Changes are autosaved within a second. This starts at once, and sc_store_flush() waits for it. */
void sc_workspace_autosave (ScWorkspace *self);

/* Ends all opening and autosaving. Unsaved work stays in its autosave, unless it is discarded. */
void sc_workspace_close (ScWorkspace *self, gboolean discard);
