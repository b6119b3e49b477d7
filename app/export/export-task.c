#include "app/export/export-task.h"

#include "app/io/outputs.h"

typedef struct
{
  ScWorker *worker;
  ScExportSpec spec;
  char *path;
  ScDocument *document;
  ScResult *result;
} Export;

static void
free_export (gpointer data)
{
  Export *export = data;

  g_clear_pointer (&export->result, sc_result_unref);
  g_free (export->path);
  sc_document_unref (export->document);
  g_free (export);
}

static void
export_in_thread (GTask *task, gpointer source G_GNUC_UNUSED, gpointer data,
                  GCancellable *cancellable)
{
  const Export *export = data;
  GError *error = NULL;
  g_autoptr (GBytes) contents = sc_export_encode (export->result, &export->spec, &error);

  if (contents != NULL && !g_cancellable_set_error_if_cancelled (cancellable, &error)
      && (export->path == NULL || sc_write_file (export->path, contents, &error)))
    g_task_return_pointer (task, g_steal_pointer (&contents), (GDestroyNotify) g_bytes_unref);
  else
    g_task_return_error (task, error);
}

static void settle_for_export (GTask *task);

static void
on_encoded (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  Export *export = g_task_get_task_data (task);
  g_autoptr (ScResult) exported = g_steal_pointer (&export->result);
  g_autoptr (GError) error = NULL;
  GBytes *contents = g_task_propagate_pointer (G_TASK (result), &error);

  if (contents != NULL)
    g_task_return_pointer (task, contents, (GDestroyNotify) g_bytes_unref);
  else if (error->domain != SC_DEVICE_ERROR || sc_device_is_cpu (sc_result_get_device (exported)))
    g_task_return_error (task, g_steal_pointer (&error));
  else
    {
      sc_worker_abandon_device (export->worker, error);
      settle_for_export (g_steal_pointer (&task));
    }
}

static void
on_settled (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  Export *export = g_task_get_task_data (task);
  GError *error = NULL;

  export->result = sc_worker_settle_finish (result, &error);
  if (export->result == NULL)
    {
      g_task_return_error (task, error);
      return;
    }

  g_autoptr (GTask) encoding =
      g_task_new (g_task_get_source_object (task), g_task_get_cancellable (task), on_encoded,
                  g_object_ref (task));

  g_task_set_task_data (encoding, export, NULL);
  g_task_run_in_thread (encoding, export_in_thread);
}

/* Takes over `task`. */
static void
settle_for_export (GTask *task)
{
  const Export *export = g_task_get_task_data (task);

  sc_worker_settle_async (export->worker, export->document, g_task_get_cancellable (task),
                          on_settled, task);
}

void
sc_export_task_start (GTask *task, ScWorker *worker, ScDocument *document, const ScExportSpec *spec,
                      const char *path)
{
  Export export = { worker, *spec, g_strdup (path), sc_export_prepare_document (document, spec) };

  g_task_set_task_data (task, g_memdup2 (&export, sizeof export), free_export);
  settle_for_export (task);
}
