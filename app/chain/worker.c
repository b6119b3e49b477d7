#include "app/chain/worker.h"

#include <gio/gio.h>

/* A newer document cancels a run only once that has shown something, so that a continuous drag
 * still gets frames, or once it has taken this long. */
#define OVERDUE_US (400 * G_TIME_SPAN_MILLISECOND)
/* While a stroke is drawn, the guide is refitted when the pointer rests this long... */
#define GPU_PAUSE_US (80 * G_TIME_SPAN_MILLISECOND)
#define CPU_PAUSE_US (300 * G_TIME_SPAN_MILLISECOND)
/* ...or when this many times the cost of the last refit has passed. A refit that was cancelled
 * counts as at least this slow, or the next dab would start another. */
#define REFIT_PACE 24
#define CANCELLED_REFIT_US (200 * G_TIME_SPAN_MILLISECOND)
/* That refit goes into the gap after a dab. Where dabs leave none for this long, one has to wait.
 */
#define GAPLESS_US (300 * G_TIME_SPAN_MILLISECOND)
#define HEAD_START_US (50 * G_TIME_SPAN_MILLISECOND)
#define PROGRESS_INTERVAL_US (50 * G_TIME_SPAN_MILLISECOND)

struct ScWorker
{
  GThread *thread;
  GSource *notifier;
  ScRenderer *renderer;
  ScRunner *runner;

  GMutex lock;
  GCond wake;
  ScDocument *newest;
  gboolean unseen; /* no run has started on `newest` */
  gboolean drawing;
  gint64 submitted_at;
  gboolean device_is_new;
  gboolean closing;
  ScWorkerStatus status;
  gint64 progress_at;

  gint64 next_refit_at; /* the worker thread's own */
};

typedef struct
{
  ScWorker *worker;
  ScDocument *document;
  gint64 started_at;
  gint64 submitted_at;
  gboolean has_shown;
} Run;

static void
unlock_and_wake (ScWorker *worker)
{
  g_cond_signal (&worker->wake);
  g_mutex_unlock (&worker->lock);
}

static gboolean
proceed (double fraction, gpointer data)
{
  const Run *run = data;
  ScWorker *worker = run->worker;
  gint64 now = g_get_monotonic_time ();
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&worker->lock);

  if (now > MAX (run->started_at, worker->progress_at) + PROGRESS_INTERVAL_US)
    {
      worker->status.progress = fraction;
      worker->progress_at = now;
      sc_notifier_wake (worker->notifier);
    }
  if (worker->closing || worker->device_is_new)
    return FALSE;
  if (worker->newest == run->document)
    return TRUE;
  return worker->newest->image == run->document->image && !run->has_shown
         && now < run->started_at + OVERDUE_US;
}

static void
publish (ScResult *result, gpointer data)
{
  Run *run = data;
  ScWorker *worker = run->worker;

  sc_renderer_set_result (worker->renderer, result);

  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&worker->lock);
  const ScResult *last = worker->status.result;

  /* A refresh may bring the same result again, in no time. */
  if (last == NULL || last->draft || last->document != result->document
      || last->scene.source != result->scene.source)
    worker->status.milliseconds = (double) (g_get_monotonic_time () - run->submitted_at) / 1000;
  run->has_shown = TRUE;
  g_clear_pointer (&worker->status.result, sc_result_unref);
  g_clear_pointer (&worker->status.failure, g_free);
  worker->status.result = sc_result_ref (result);
  sc_notifier_wake (worker->notifier);
}

/* On the CPU the exact cut, which comes next, would take the cores from its draft's frame. */
static void
show_draft (ScResult *draft, gpointer data)
{
  const Run *run = data;

  publish (draft, data);
  if (draft->cut_is_current && !draft->cut_is_exact
      && sc_device_is_cpu (sc_result_get_device (draft)))
    sc_renderer_wait (run->worker->renderer, HEAD_START_US);
}

static void
report_failure (ScWorker *worker, const GError *error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&worker->lock);

  g_free (worker->status.failure);
  worker->status.failure = g_strdup (error->message);
  sc_notifier_wake (worker->notifier);
}

static gboolean
compute (Run *run, gboolean keep_guide)
{
  ScWorker *worker = run->worker;
  ScAudience audience = {
    { proceed, run }, show_draft, keep_guide, sc_renderer_get_viewport (worker->renderer)
  };
  g_autoptr (GError) error = NULL;
  g_autoptr (ScResult) result = sc_runner_run (
      worker->runner, &(ScRunnerJob){ run->document, SC_WHOLE_CHAIN, &audience }, &error);

  if (result != NULL)
    publish (result, run);
  else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    report_failure (worker, error);
  return result != NULL;
}

/* From here to worker_main(), functions are called, and return, with the lock held. */
static gboolean
is_on_cpu (const ScWorker *worker)
{
  return worker->status.result == NULL
         || sc_device_is_cpu (sc_result_get_device (worker->status.result));
}

static gint64
pause_over_at (const ScWorker *worker)
{
  return worker->submitted_at + (is_on_cpu (worker) ? CPU_PAUSE_US : GPU_PAUSE_US);
}

static void
show_again (ScWorker *worker)
{
  if (!worker->unseen)
    worker->submitted_at = g_get_monotonic_time ();
  worker->unseen = worker->newest != NULL;
}

static void
run_newest (ScWorker *worker)
{
  g_autoptr (ScDocument) document = sc_document_ref (worker->newest);
  gint64 now = g_get_monotonic_time ();
  gboolean resting = !worker->drawing || now >= pause_over_at (worker);
  gboolean keep_guide =
      worker->unseen && worker->drawing && now < worker->next_refit_at + GAPLESS_US;

  /* A refit after a pause has nothing urgent to show, so the next dab may cancel it. On the CPU it
   * takes seconds, so that goes for every refit. */
  Run run = { worker, document, now, worker->submitted_at,
              .has_shown = !worker->unseen && (resting || is_on_cpu (worker)) };

  worker->unseen = FALSE;
  worker->status.progress = -1;
  g_mutex_unlock (&worker->lock);

  gboolean done = compute (&run, keep_guide);
  gint64 end = g_get_monotonic_time ();
  if (!keep_guide)
    worker->next_refit_at = end + REFIT_PACE * MAX (end - now, done ? 0 : CANCELLED_REFIT_US);
  g_mutex_lock (&worker->lock);
}

static void
open_device (ScWorker *worker)
{
  worker->device_is_new = FALSE;
  show_again (worker);
  g_mutex_unlock (&worker->lock);
  sc_runner_open_device (worker->runner);
  sc_notifier_wake (worker->notifier);
  g_mutex_lock (&worker->lock);
}

static gboolean
awaits_refit (const ScWorker *worker)
{
  const ScResult *result = worker->status.result;

  return result != NULL && result->draft && !result->awaits_encoder
         && worker->status.failure == NULL;
}

static gpointer
worker_main (gpointer data)
{
  ScWorker *worker = data;

  g_mutex_lock (&worker->lock);
  while (!worker->closing)
    {
      gint64 refit_at = worker->drawing ? MIN (pause_over_at (worker), worker->next_refit_at) : 0;

      if (worker->device_is_new)
        open_device (worker);
      else if (worker->unseen || (awaits_refit (worker) && g_get_monotonic_time () >= refit_at))
        run_newest (worker);
      else if (awaits_refit (worker))
        g_cond_wait_until (&worker->wake, &worker->lock, refit_at);
      else
        g_cond_wait (&worker->wake, &worker->lock);
    }
  g_mutex_unlock (&worker->lock);
  return NULL;
}

void
sc_worker_refresh (ScWorker *worker)
{
  g_mutex_lock (&worker->lock);
  show_again (worker);
  unlock_and_wake (worker);
}

static void
on_runner_event (ScRunnerEvent event, const char *reason G_GNUC_UNUSED, gpointer data)
{
  ScWorker *worker = data;

  g_mutex_lock (&worker->lock);
  worker->device_is_new |= event == SC_RUNNER_NEW_DEVICE;
  show_again (worker);
  unlock_and_wake (worker);
}

ScWorker *
sc_worker_new (ScDeviceChoice choice, ScRenderer *renderer, ScNotifyFunc notify, gpointer data)
{
  ScWorker *worker = g_new0 (ScWorker, 1);

  g_mutex_init (&worker->lock);
  g_cond_init (&worker->wake);
  worker->device_is_new = TRUE;
  worker->renderer = renderer;
  worker->notifier = sc_notifier_new (notify, data);
  worker->runner = sc_runner_new (
      &(ScRunnerOptions){ choice, .stand_in = TRUE, .notify = on_runner_event, .data = worker });
  worker->thread = g_thread_new ("sc-worker", worker_main, worker);
  return worker;
}

void
sc_worker_free (ScWorker *worker)
{
  g_mutex_lock (&worker->lock);
  worker->closing = TRUE;
  unlock_and_wake (worker);
  g_thread_join (worker->thread);

  sc_runner_free (worker->runner);
  sc_notifier_free (worker->notifier);
  sc_worker_status_clear (&worker->status);
  g_clear_pointer (&worker->newest, sc_document_unref);
  g_cond_clear (&worker->wake);
  g_mutex_clear (&worker->lock);
  g_free (worker);
}

ScRunner *
sc_worker_get_runner (ScWorker *worker)
{
  return worker->runner;
}

void
sc_worker_submit (ScWorker *worker, ScDocument *document, gboolean drawing)
{
  g_mutex_lock (&worker->lock);
  if (worker->newest != document)
    {
      g_clear_pointer (&worker->newest, sc_document_unref);
      worker->newest = sc_document_ref (document);
      worker->unseen = TRUE;
      g_clear_pointer (&worker->status.failure, g_free);
    }
  worker->drawing = drawing;
  worker->submitted_at = g_get_monotonic_time ();
  unlock_and_wake (worker);
}

void
sc_worker_recover (ScWorker *worker, const ScDevice *device, const GError *reason)
{
  if (sc_runner_recover (worker->runner, device, reason))
    sc_worker_refresh (worker);
  else
    report_failure (worker, reason);
}

void
sc_worker_get_status (ScWorker *worker, ScWorkerStatus *status)
{
  sc_worker_status_clear (status);

  g_mutex_lock (&worker->lock);
  *status = worker->status;
  if (status->result != NULL)
    sc_result_ref (status->result);
  status->failure = g_strdup (status->failure);
  status->settled = status->result != NULL && !status->result->draft
                    && status->result->document == worker->newest;
  g_mutex_unlock (&worker->lock);
  sc_runner_get_status (worker->runner, &status->runner);
}

void
sc_worker_status_clear (ScWorkerStatus *status)
{
  g_clear_pointer (&status->result, sc_result_unref);
  sc_runner_status_clear (&status->runner);
  g_clear_pointer (&status->failure, g_free);
}
