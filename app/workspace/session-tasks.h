/* Runs of a session's document to a finished result, beside the live picture. Later edits do not
 * reach them. */
#pragma once

#include "app/export/export.h"
#include "app/workspace/session.h"

/* Gives the current document's result, as far as its labels. */
void sc_session_settle_async (ScSession *self, GAsyncReadyCallback callback, gpointer data);
ScResult *sc_session_settle_finish (GAsyncResult *result, GError **error);

/* See sc_export_document(), or with `each` sc_export_parts(), which gives empty contents. */
void sc_session_export_async (ScSession *self, const ScExportSpec *spec, const char *path,
                              gboolean each, GCancellable *cancellable,
                              GAsyncReadyCallback callback, gpointer data);
GBytes *sc_session_export_finish (ScSession *self, GAsyncResult *result, GError **error);
