#include "app/model/download-task.h"

typedef struct
{
  char *folder;
  ScDownloadProgress progress;
  gpointer data;
} Order;

typedef struct
{
  GTask *task;
  goffset done, total;
} Report;

static void
free_order (gpointer order)
{
  g_free (((Order *) order)->folder);
  g_free (order);
}

static void
free_report (gpointer report)
{
  g_object_unref (((Report *) report)->task);
  g_free (report);
}

static gboolean
deliver (gpointer data)
{
  const Report *report = data;
  const Order *order = g_task_get_task_data (report->task);

  if (!g_task_get_completed (report->task)
      && !g_cancellable_is_cancelled (g_task_get_cancellable (report->task)))
    order->progress (report->done, report->total, order->data);
  return G_SOURCE_REMOVE;
}

static void
post (goffset done, goffset total, gpointer task)
{
  g_autoptr (GSource) idle = g_idle_source_new ();
  Report report = { g_object_ref (task), done, total };

  g_source_set_priority (idle, g_task_get_priority (task));
  g_source_set_callback (idle, deliver, g_memdup2 (&report, sizeof report), free_report);
  g_source_attach (idle, g_task_get_context (task));
}

static void
run (GTask *task, gpointer source G_GNUC_UNUSED, gpointer data, GCancellable *cancellable)
{
  const Order *order = data;
  GError *error = NULL;

  if (sc_model_download (order->folder, order->progress != NULL ? post : NULL, task, cancellable,
                         &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

void
sc_model_download_async (const char *given, ScDownloadProgress progress, GCancellable *cancellable,
                         GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, data);
  Order order = { sc_model_folder (given), progress, data };

  /* A model that was installed just before the cancelling is installed. */
  g_task_set_check_cancellable (task, FALSE);
  g_task_set_task_data (task, g_memdup2 (&order, sizeof order), free_order);
  g_task_run_in_thread (task, run);
}

gboolean
sc_model_download_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
