#include "app/workspace/errand.h"

struct ScErrand
{
  ScTour *tour;
  ScDocument *document;
  ScErrandOrder order;
  ScDeviceChoice choice;
  ScFolderJob job;
  int done, total; /* atomic */
  void (*ended) (const ScFolderJob *job, const GError *error, gpointer data);
  gpointer data;
};

static void
note_progress (int done, int total, gpointer data)
{
  ScErrand *errand = data;

  g_atomic_int_set (&errand->total, total);
  g_atomic_int_set (&errand->done, done);
}

static gboolean
run_job (ScErrand *errand, GError **error)
{
  const char *folder = sc_catalog_get_folder (sc_tour_get_catalog (errand->tour));
  const ScErrandOrder *order = &errand->order;

  switch (order->kind)
    {
    case SC_ERRAND_IMPORT:
      return sc_folder_import_dataset (folder, order->path, &errand->job, error);
    case SC_ERRAND_APPLY_SETTINGS:
      return sc_folder_apply_settings (folder, errand->document, &errand->job, error);
    case SC_ERRAND_EXPORT_ALL:
      return sc_folder_export_all (folder, &order->spec, order->path, &errand->job, error);
    default:
      return sc_folder_export_dataset (folder, order->dataset, order->rle, order->path,
                                       &errand->job, error);
    }
}

static void
run_in_thread (GTask *task, gpointer source G_GNUC_UNUSED, gpointer data,
               GCancellable *cancellable G_GNUC_UNUSED)
{
  ScErrand *errand = data;
  GError *error = NULL;

  errand->job.runner = sc_runner_new (&(ScRunnerOptions){ errand->choice });
  sc_embedder_set_model (sc_runner_get_embedder (errand->job.runner), errand->order.model_folder);

  gboolean done = run_job (errand, &error);
  g_clear_pointer (&errand->job.runner, sc_runner_free);
  if (done)
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
end (ScErrand *errand, const GError *error)
{
  errand->ended (&errand->job, error, errand->data);
  g_object_unref (errand->job.cancellable);
  g_ptr_array_unref (errand->job.problems);
  g_free ((char *) errand->order.path);
  g_free ((char *) errand->order.model_folder);
  sc_document_unref (errand->document);
  g_object_unref (errand->tour);
  g_free (errand);
}

static void
on_run (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  ScErrand *errand = data;
  g_autoptr (GError) error = NULL;

  g_task_propagate_boolean (G_TASK (result), &error);
  if (errand->order.kind == SC_ERRAND_IMPORT || errand->order.kind == SC_ERRAND_APPLY_SETTINGS)
    sc_tour_reload (errand->tour);
  end (errand, error);
}

static void
on_saved (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer errand)
{
  g_autoptr (GError) error = NULL;

  if (!sc_tour_save_finish (result, &error))
    {
      end (errand, error);
      return;
    }

  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_run, errand);
  g_task_set_task_data (task, errand, NULL);
  g_task_run_in_thread (task, run_in_thread);
}

ScErrand *
sc_errand_start (ScTour *tour, ScSession *session, const ScErrandOrder *order,
                 void (*ended) (const ScFolderJob *job, const GError *error, gpointer data),
                 gpointer data)
{
  ScErrand *errand = g_new (ScErrand, 1);
  const ScResult *result = sc_session_get_result (session);

  *errand = (ScErrand){
    .tour = g_object_ref (tour),
    .document = sc_document_ref (sc_session_get_document (session)),
    .order = *order,
    .choice = result == NULL || sc_device_is_cpu (sc_result_get_device (result)) ? SC_DEVICE_CPU
                                                                                 : SC_DEVICE_AUTO,
    .job = { .cancellable = g_cancellable_new (),
             .progress = note_progress,
             .data = errand,
             .problems = g_ptr_array_new_with_free_func (g_free) },
    .ended = ended,
    .data = data,
  };
  errand->order.path = g_strdup (order->path);
  errand->order.model_folder = g_strdup (order->model_folder);
  sc_tour_save_async (tour, on_saved, errand);
  return errand;
}

void
sc_errand_cancel (ScErrand *errand)
{
  g_cancellable_cancel (errand->job.cancellable);
}

void
sc_errand_get_progress (ScErrand *errand, int *done, int *total)
{
  *done = g_atomic_int_get (&errand->done);
  *total = g_atomic_int_get (&errand->total);
}
