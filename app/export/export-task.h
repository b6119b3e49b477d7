/* An export in the background: the worker settles the document, and another thread encodes it. If
 * the GPU fails on the way, the export starts again on the CPU. */
#pragma once

#include "app/chain/worker.h"
#include "app/export/export.h"

/* Takes over `task`, which returns the file's contents as GBytes. Its source object must keep
 * `worker` alive. Without a `path` nothing is written. */
void sc_export_task_start (GTask *task, ScWorker *worker, ScDocument *document,
                           const ScExportSpec *spec, const char *path);
