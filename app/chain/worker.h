/* The thread that runs the chain. It takes immutable documents, and the newest wins. When the GPU
 * fails, the CPU carries on with the same document. */
#pragma once

#include <gio/gio.h>

#include "app/chain/renderer.h"
#include "gpu/devices/devices.h"

typedef struct ScWorker ScWorker;

typedef struct
{
  ScResult *result;    /* the latest; may be NULL */
  char *device_name;   /* NULL until the device is open */
  char *fallback;      /* why the GPU is not in use, or NULL */
  char *failure;       /* why there is no result even on the CPU, or NULL */
  gboolean settled;    /* `result` is final, and of the newest document */
  double progress;     /* of the current run; negative if unknown */
  double milliseconds; /* from the last edit to its result */
} ScWorkerStatus;

/* Results go straight to `renderer`, which outlives the worker. `notify` is called on the calling
 * thread when the status has changed. With SC_DEVICE_AUTO the CPU works until the GPU has started.
 * SEEDCUT_FAULT=N fails the chosen device's Nth buffer. */
ScWorker *sc_worker_new (ScDeviceChoice choice, ScRenderer *renderer, ScNotifyFunc notify,
                         gpointer data);
void sc_worker_free (ScWorker *worker);

/* `drawing` says that the document's last stroke is still under way. */
void sc_worker_submit (ScWorker *worker, ScDocument *document, gboolean drawing);
/* Moves the work to another device. */
void sc_worker_choose_device (ScWorker *worker, ScDeviceChoice choice);

/* For a device error that another thread met. */
void sc_worker_abandon_device (ScWorker *worker, const GError *reason);

/* Gives the final result of `document`. Later edits wait for it. */
void sc_worker_settle_async (ScWorker *worker, ScDocument *document, GCancellable *cancellable,
                             GAsyncReadyCallback callback, gpointer data);
ScResult *sc_worker_settle_finish (GAsyncResult *result, GError **error);

/* Replaces the contents of `status`. */
void sc_worker_get_status (ScWorker *worker, ScWorkerStatus *status);
void sc_worker_status_clear (ScWorkerStatus *status);
