/* Saving in the background. One thread writes projects and autosaves in the order of the calls.
 *
 * An autosave is a project in the user's state folder. It belongs to a project's path, or else to
 * an image, and stays until that work is saved or discarded. */

#pragma once

#include <gio/gio.h>

#include "app/formats/project/open.h"

void sc_store_save_async (ScDocument *document, const char *path, GAsyncReadyCallback callback,
                          gpointer data);

/* In these two, `project_path` is NULL for work that was never saved. */
void sc_store_autosave_async (ScDocument *document, const char *project_path,
                              GAsyncReadyCallback callback, gpointer data);
void sc_store_discard_autosave (ScDocument *document, const char *project_path);
gboolean sc_store_finish (GAsyncResult *result, GError **error);

/* Waits for everything asked so far. */
void sc_store_flush (void);

/* Like sc_work_open(), but the file's autosave comes first. It blocks. */
ScWork *sc_store_open (const char *path, const ScOpenOptions *options, GError **error);

/* The paths of all autosaves, newest first, and the name that one of them stands for. */
GStrv sc_store_list_autosaves (void);
char *sc_store_describe_autosave (const char *path);
