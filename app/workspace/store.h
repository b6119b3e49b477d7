/* Saving in the background. One thread writes projects and autosaves in the order of the calls. */

#pragma once

#include <gio/gio.h>

#include "app/document/document.h"
#include "app/workspace/autosave.h"

void sc_store_save_async (ScDocument *document, const char *path, GAsyncReadyCallback callback,
                          gpointer data);

/* `project_path` is NULL for work that was never saved, and a NULL `document` removes the file.
 *
 * A slow disk builds no queue: if an order for this autosave is still waiting, it takes the new
 * document and reports for both, and this call ends with G_IO_ERROR_PENDING. */
void sc_store_autosave_async (ScAutosave *autosave, ScDocument *document, const char *project_path,
                              GAsyncReadyCallback callback, gpointer data);
/* Any other writing. The callback gets `data` too. */
void sc_store_run_async (gboolean (*write) (gconstpointer data, GError **error), gconstpointer data,
                         GAsyncReadyCallback callback);
gboolean sc_store_finish (GAsyncResult *result, GError **error);

/* Waits for everything asked so far. */
void sc_store_flush (void);
