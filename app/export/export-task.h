/* From a document to its files, for a background thread. */
#pragma once

#include <gio/gio.h>

#include "app/chain/runner.h"
#include "app/export/binder.h"

/* Stops a run, and lets it show nothing. `cancellable` may be NULL. */
ScAudience sc_cancellable_audience (GCancellable *cancellable);

/* Returns the file's contents. Without a `path` nothing is written. */
GBytes *sc_export_document (ScRunner *runner, ScDocument *document, const ScExportSpec *spec,
                            const char *path, GCancellable *cancellable, GError **error);
/* The open page, or all that the spec asks for. */
ScBinder *sc_export_bind_pages (ScRunner *runner, ScDocument *document, const ScExportSpec *spec,
                                GCancellable *cancellable, GError **error);

/* Writes a file for each object that has pixels into `folder`, named by id and name; or for
 * separations one for each ink, as in sc_export_name_ink(). The folder is made if need be, and the
 * files appear together or not at all. Returns their paths. */
GPtrArray *sc_export_parts (ScRunner *runner, ScDocument *document, const ScExportSpec *spec,
                            const char *folder, const char *stem, GCancellable *cancellable,
                            GError **error);
