/* The thread that keeps the canvas current. It takes immutable documents, and the newest wins. */
#pragma once

#include "app/chain/renderer.h"
#include "app/chain/runner.h"

typedef struct ScWorker ScWorker;

typedef struct
{
  ScResult *result; /* the latest; may be NULL */
  ScRunnerStatus runner;
  char *failure;       /* why there is no result even on the CPU, or NULL */
  gboolean settled;    /* `result` is final, and of the newest document */
  double progress;     /* of the current run; negative if unknown */
  double milliseconds; /* from the last edit to its result */
} ScWorkerStatus;

/* Results go straight to `renderer`, which outlives the worker. `notify` is called on the calling
 * thread when the status has changed. */
ScWorker *sc_worker_new (ScDeviceChoice choice, ScRenderer *renderer, ScNotifyFunc notify,
                         gpointer data);
/* No other thread may be using its runner. */
void sc_worker_free (ScWorker *worker);

ScRunner *sc_worker_get_runner (ScWorker *worker);

/* `drawing` says that the selected object's last stroke is still under way. */
void sc_worker_submit (ScWorker *worker, ScDocument *document, gboolean drawing);
/* Runs the newest document again, after a change that lies outside it. */
void sc_worker_refresh (ScWorker *worker);
/* For an error that another thread met in showing a result from `device`. */
void sc_worker_recover (ScWorker *worker, const ScDevice *device, const GError *reason);

/* Replaces the contents of `status`. */
void sc_worker_get_status (ScWorker *worker, ScWorkerStatus *status);
void sc_worker_status_clear (ScWorkerStatus *status);
