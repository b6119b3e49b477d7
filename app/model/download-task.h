/* sc_model_download() on a thread of its own. */
#pragma once

#include "app/model/download.h"

/* Both callbacks get `data`, in the caller's main context. `progress` may be NULL, and is not
 * called after cancelling, nor after `callback`. */
void sc_model_download_async (const char *given, ScDownloadProgress progress,
                              GCancellable *cancellable, GAsyncReadyCallback callback,
                              gpointer data);
gboolean sc_model_download_finish (GAsyncResult *result, GError **error);
