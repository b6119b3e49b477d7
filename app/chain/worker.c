#include "config.h"

#include "app/chain/worker.h"

#include <glib/gi18n-lib.h>

#include "app/chain/pipeline.h"

/* A newer document cancels a run only once that has shown something, so that a continuous drag
 * still gets frames, or once it has taken this long. */
#define OVERDUE_US (400 * G_TIME_SPAN_MILLISECOND)
/* While a stroke is drawn, the model is refitted when the pointer rests this long... */
#define GPU_PAUSE_US (80 * G_TIME_SPAN_MILLISECOND)
#define CPU_PAUSE_US (300 * G_TIME_SPAN_MILLISECOND)
/* ...or when this many times the cost of the last refit has passed. A refit that was cancelled
 * counts as at least this slow, or the next dab would start another. */
#define CANCELLED_REFIT_US (200 * G_TIME_SPAN_MILLISECOND)
#define REFIT_PACE 24

/* That refit goes into the gap after a dab. Where dabs leave none for this long, one has to wait.
 */
#define GAPLESS_US (300 * G_TIME_SPAN_MILLISECOND)
#define PROGRESS_INTERVAL_US (50 * G_TIME_SPAN_MILLISECOND)

struct ScWorker
{
  GThread *thread;
  GSource *notifier;
  ScRenderer *renderer;
  GMutex lock;
  GCond wake;
  ScDeviceChoice choice;
  gboolean choice_is_new;
  gboolean gpu_has_started; /* or has turned out to be missing */
  ScDocument *newest;
  gboolean unseen; /* no run has started on `newest` */
  gboolean drawing;
  gint64 submitted_at;
  GQueue settle_tasks;
  char *abandon_reason;
  gboolean closing;
  ScWorkerStatus status;
  gint64 progress_at;

  /* The worker thread's own. */
  GThread *gpu_starter;
  ScPipeline *pipeline;
  gboolean fell_back;
  gint64 next_refit_at;
  gboolean on_cpu;
};

typedef struct
{
  ScWorker *worker;
  ScDocument *document;
  GTask *task; /* NULL for a run that is only for the canvas */
  gint64 started_at;
  gint64 submitted_at;
  gboolean has_shown;
  gboolean hidden; /* it is for an export of something other than the canvas shows */
} Run;

static void
take_string (char **slot, char *string)
{
  g_free (*slot);
  *slot = string;
}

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
  if (worker->closing)
    return FALSE;
  if (run->task != NULL)
    return !g_cancellable_is_cancelled (g_task_get_cancellable (run->task));
  if (worker->choice_is_new)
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

  if (run->hidden)
    return;

  sc_renderer_set_result (worker->renderer, result);

  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&worker->lock);
  const ScResult *last = worker->status.result;

  /* An export brings the same result again, in no time. */
  if (last == NULL || last->draft || last->document != result->document
      || last->scene.source != result->scene.source)
    worker->status.milliseconds = (double) (g_get_monotonic_time () - run->submitted_at) / 1000;
  run->has_shown = TRUE;
  g_clear_pointer (&worker->status.result, sc_result_unref);
  g_clear_pointer (&worker->status.failure, g_free);
  worker->status.result = sc_result_ref (result);
  sc_notifier_wake (worker->notifier);
}

static void
use_device (ScWorker *worker, ScDevice *device, const char *fallback)
{
  g_clear_pointer (&worker->pipeline, sc_pipeline_free);
  worker->pipeline = sc_pipeline_new (device);
  worker->on_cpu = sc_device_is_cpu (device);

  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&worker->lock);
  take_string (&worker->status.device_name, g_strdup (device->info.name));
  if (worker->status.fallback == NULL)
    worker->status.fallback = g_strdup (fallback);
  sc_notifier_wake (worker->notifier);
}

static void
open_chosen_device (ScWorker *worker, ScDeviceChoice choice)
{
  g_autoptr (GError) why_cpu = NULL;
  g_autoptr (ScDevice) device =
      sc_device_open (choice == SC_DEVICE_CPU ? SC_DEVICE_CPU : SC_DEVICE_AUTO, &why_cpu);

  sc_device_inject_fault_from_environment (device);
  use_device (worker, device, why_cpu != NULL ? why_cpu->message : NULL);
}

/* A failed device stays failed, so even the CPU is opened anew. Returns TRUE the first time, when
 * another try is worth it. */
static gboolean
restart_on_cpu (ScWorker *worker, const char *reason)
{
  g_autoptr (ScDevice) cpu = sc_device_open_cpu (0);
  gboolean first_time = !worker->fell_back;

  use_device (worker, cpu, reason);
  worker->fell_back = TRUE;
  return first_time;
}

static void
report_failure (ScWorker *worker, const char *message)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&worker->lock);

  take_string (&worker->status.failure, g_strdup (message));
  sc_notifier_wake (worker->notifier);
}

static ScResult *
compute (Run *run, gboolean keep_model, GError **error)
{
  ScWorker *worker = run->worker;
  ScAudience audience = {
    { proceed, run }, publish, keep_model, sc_renderer_get_visible (worker->renderer)
  };

  for (;;)
    {
      g_autoptr (GError) problem = NULL;
      ScResult *result = sc_pipeline_run (worker->pipeline, run->document, &audience, &problem);
      if (result != NULL)
        {
          publish (result, run);
          return result;
        }
      if (problem->domain == SC_DEVICE_ERROR && restart_on_cpu (worker, problem->message))
        continue;
      if (problem->domain != G_IO_ERROR && !run->hidden)
        report_failure (worker, problem->message);
      g_propagate_error (error, g_steal_pointer (&problem));
      return NULL;
    }
}

/* A sleeping GPU can take seconds to start, and the CPU stands in meanwhile. */
static gpointer
start_gpu (gpointer data)
{
  ScWorker *worker = data;

  sc_device_unref (sc_device_open (SC_DEVICE_AUTO, NULL));
  g_mutex_lock (&worker->lock);
  worker->gpu_has_started = TRUE;
  worker->choice_is_new |= worker->choice == SC_DEVICE_AUTO;
  unlock_and_wake (worker);
  return NULL;
}

static gint64
pause_over_at (const ScWorker *worker)
{
  return worker->submitted_at + (worker->on_cpu ? CPU_PAUSE_US : GPU_PAUSE_US);
}

/* From here to follow_choice(), functions are called, and return, with the lock held. */
static void
show_again (ScWorker *worker)
{
  if (!worker->unseen)
    worker->submitted_at = g_get_monotonic_time ();
  worker->unseen = worker->newest != NULL;
}

static void
serve_task (ScWorker *worker)
{
  g_autoptr (GTask) task = g_queue_pop_head (&worker->settle_tasks);
  gint64 now = g_get_monotonic_time ();
  Run run = { worker, g_task_get_task_data (task), task, now, now, FALSE };
  GError *error = NULL;

  run.hidden = run.document != worker->newest;
  g_mutex_unlock (&worker->lock);
  ScResult *result = compute (&run, FALSE, &error);
  if (result != NULL)
    g_task_return_pointer (task, result, (GDestroyNotify) sc_result_unref);
  else
    g_task_return_error (task, error);
  g_mutex_lock (&worker->lock);
  show_again (worker);
}

static void
serve_canvas (ScWorker *worker)
{
  g_autoptr (ScDocument) document = sc_document_ref (worker->newest);
  gint64 now = g_get_monotonic_time ();
  gboolean resting = !worker->drawing || now >= pause_over_at (worker);
  gboolean keep_model =
      worker->unseen && worker->drawing && now < worker->next_refit_at + GAPLESS_US;

  /* A refit after a pause has nothing urgent to show, so the next dab may cancel it. On the CPU it
   * takes seconds, so that goes for every refit. */
  Run run = { worker,
              document,
              NULL,
              now,
              worker->submitted_at,
              .has_shown = !worker->unseen && (resting || worker->on_cpu) };

  worker->unseen = FALSE;
  worker->status.progress = -1;
  g_mutex_unlock (&worker->lock);

  g_autoptr (ScResult) result = compute (&run, keep_model, NULL);
  gint64 end = g_get_monotonic_time ();
  if (!keep_model)
    worker->next_refit_at =
        end + REFIT_PACE * MAX (end - now, result == NULL ? CANCELLED_REFIT_US : 0);
  g_mutex_lock (&worker->lock);
}

static void
abandon_device (ScWorker *worker)
{
  g_autofree char *reason = g_steal_pointer (&worker->abandon_reason);

  g_mutex_unlock (&worker->lock);
  gboolean try_again = restart_on_cpu (worker, reason);
  if (!try_again)
    report_failure (worker, reason);
  g_mutex_lock (&worker->lock);
  if (try_again)
    show_again (worker);
}

static void
follow_choice (ScWorker *worker)
{
  gboolean awaits_gpu = worker->choice == SC_DEVICE_AUTO && !worker->gpu_has_started;
  ScDeviceChoice choice = awaits_gpu ? SC_DEVICE_CPU : worker->choice;

  worker->choice_is_new = worker->fell_back = FALSE;
  show_again (worker);
  take_string (&worker->status.fallback, awaits_gpu ? g_strdup (_ ("The GPU is starting")) : NULL);
  g_mutex_unlock (&worker->lock);
  if (awaits_gpu && worker->gpu_starter == NULL)
    worker->gpu_starter = g_thread_new ("sc-gpu-start", start_gpu, worker);
  open_chosen_device (worker, choice);
  g_mutex_lock (&worker->lock);
}

static gboolean
awaits_refit (const ScWorker *worker)
{
  const ScResult *result = worker->status.result;

  return result != NULL && result->draft && worker->status.failure == NULL;
}

static gpointer
worker_main (gpointer data)
{
  ScWorker *worker = data;

  g_mutex_lock (&worker->lock);
  while (!worker->closing)
    {
      gint64 refit_at = worker->drawing ? MIN (pause_over_at (worker), worker->next_refit_at) : 0;

      if (worker->choice_is_new)
        follow_choice (worker);
      else if (worker->abandon_reason != NULL)
        abandon_device (worker);
      else if (!g_queue_is_empty (&worker->settle_tasks))
        serve_task (worker);
      else if (worker->unseen
               || (worker->newest != NULL && awaits_refit (worker)
                   && g_get_monotonic_time () >= refit_at))
        serve_canvas (worker);
      else if (worker->newest != NULL && awaits_refit (worker))
        g_cond_wait_until (&worker->wake, &worker->lock, refit_at);
      else
        g_cond_wait (&worker->wake, &worker->lock);
    }
  g_mutex_unlock (&worker->lock);
  g_clear_pointer (&worker->pipeline, sc_pipeline_free);
  g_clear_pointer (&worker->gpu_starter, g_thread_join);
  return NULL;
}

ScWorker *
sc_worker_new (ScDeviceChoice choice, ScRenderer *renderer, ScNotifyFunc notify, gpointer data)
{
  ScWorker *worker = g_new0 (ScWorker, 1);

  g_mutex_init (&worker->lock);
  g_cond_init (&worker->wake);
  worker->choice = choice;
  worker->choice_is_new = TRUE;
  worker->renderer = renderer;
  worker->notifier = sc_notifier_new (notify, data);
  worker->thread = g_thread_new ("sc-worker", worker_main, worker);
  return worker;
}

static void
cancel_task (gpointer data)
{
  g_autoptr (GTask) task = data;

  g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_CANCELLED, "Cancelled");
}

void
sc_worker_free (ScWorker *worker)
{
  g_mutex_lock (&worker->lock);
  worker->closing = TRUE;
  unlock_and_wake (worker);
  g_thread_join (worker->thread);

  g_queue_clear_full (&worker->settle_tasks, cancel_task);
  sc_notifier_free (worker->notifier);
  sc_worker_status_clear (&worker->status);
  g_clear_pointer (&worker->newest, sc_document_unref);
  g_free (worker->abandon_reason);
  g_cond_clear (&worker->wake);
  g_mutex_clear (&worker->lock);
  g_free (worker);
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
sc_worker_choose_device (ScWorker *worker, ScDeviceChoice choice)
{
  g_mutex_lock (&worker->lock);
  worker->choice = choice;
  worker->choice_is_new = TRUE;
  unlock_and_wake (worker);
}

void
sc_worker_abandon_device (ScWorker *worker, const GError *reason)
{
  g_mutex_lock (&worker->lock);
  take_string (&worker->abandon_reason, g_strdup (reason->message));
  unlock_and_wake (worker);
}

void
sc_worker_settle_async (ScWorker *worker, ScDocument *document, GCancellable *cancellable,
                        GAsyncReadyCallback callback, gpointer data)
{
  GTask *task = g_task_new (NULL, cancellable, callback, data);

  g_task_set_task_data (task, sc_document_ref (document), (GDestroyNotify) sc_document_unref);
  g_mutex_lock (&worker->lock);
  g_queue_push_tail (&worker->settle_tasks, task);
  unlock_and_wake (worker);
}

ScResult *
sc_worker_settle_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

void
sc_worker_get_status (ScWorker *worker, ScWorkerStatus *status)
{
  sc_worker_status_clear (status);

  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&worker->lock);
  *status = worker->status;
  if (status->result != NULL)
    sc_result_ref (status->result);
  status->device_name = g_strdup (status->device_name);
  status->fallback = g_strdup (status->fallback);
  status->failure = g_strdup (status->failure);
  status->settled = status->result != NULL && !status->result->draft
                    && status->result->document == worker->newest;
}

void
sc_worker_status_clear (ScWorkerStatus *status)
{
  g_clear_pointer (&status->result, sc_result_unref);
  g_clear_pointer (&status->device_name, g_free);
  g_clear_pointer (&status->fallback, g_free);
  g_clear_pointer (&status->failure, g_free);
}
