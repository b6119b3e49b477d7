/* Fetching the model. The file appears whole and checked, or not at all. A download that is
 * cancelled or cut off goes on from there the next time, and one that finds another at work waits
 * for it. Errors are SC_MODEL_ERRORs with a message for the user, or G_IO_ERROR_CANCELLED. */
#pragma once

#include "app/model/store.h"

/* The hub, or what HF_ENDPOINT names in its place. */
const char *sc_model_endpoint (void);

/* Called a few times a second. `done` falls if the download has to start again. */
typedef void (*ScDownloadProgress) (goffset done, goffset total, gpointer data);

/* Blocks. `given` is as in store.h, and `progress` may be NULL. A file that is there already is
 * checked, and never replaced. */
gboolean sc_model_download (const char *given, ScDownloadProgress progress, gpointer data,
                            GCancellable *cancellable, GError **error);

/* sc_model_download() for any model on the hub. */
gboolean sc_model_download_as (const ScModelInfo *model, const char *given,
                               ScDownloadProgress progress, gpointer data,
                               GCancellable *cancellable, GError **error);
