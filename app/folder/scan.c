#include "app/folder/scan.h"

#include "app/folder/listing.h"
#include "app/folder/shelf.h"

#define BATCH 128

typedef struct
{
  char *folder;
  ScScanReceiver receiver;
  GStrv names;
  int first, count; /* of the batch */
  ScSummary *summaries[BATCH];
} Scan;

static void
read_batch (GTask *task, gpointer source G_GNUC_UNUSED, gpointer data,
            GCancellable *cancellable G_GNUC_UNUSED)
{
  Scan *scan = data;

  if (scan->names == NULL)
    {
      scan->names = sc_shelf_list (scan->folder);
      sc_folder_sort (scan->names);
    }
  scan->first += scan->count;
  for (scan->count = 0; scan->count < BATCH && scan->names[scan->first + scan->count] != NULL;
       scan->count++)
    scan->summaries[scan->count] =
        sc_shelf_summarize (scan->folder, scan->names[scan->first + scan->count]);
  g_task_return_boolean (task, TRUE);
}

static void start_batch (Scan *scan, GCancellable *cancellable);

static void
on_batch (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  Scan *scan = data;
  gboolean is_wanted = g_task_propagate_boolean (G_TASK (result), NULL),
           is_last = scan->count < BATCH;

  for (int i = 0; i < scan->count; i++)
    if (is_wanted)
      scan->receiver.take (scan->names[scan->first + i], scan->summaries[i], scan->receiver.data);
    else
      g_free (scan->summaries[i]);
  if (is_wanted)
    scan->receiver.pause (is_last ? scan->names : NULL, scan->receiver.data);
  if (is_wanted && !is_last)
    {
      start_batch (scan, g_task_get_cancellable (G_TASK (result)));
      return;
    }
  g_strfreev (scan->names);
  g_free (scan->folder);
  g_free (scan);
}

static void
start_batch (Scan *scan, GCancellable *cancellable)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, on_batch, scan);

  g_task_set_task_data (task, scan, NULL);
  g_task_run_in_thread (task, read_batch);
}

void
sc_scan_summaries (const char *folder, const ScScanReceiver *receiver, GCancellable *cancellable)
{
  start_batch (g_memdup2 (&(Scan){ g_strdup (folder), *receiver }, sizeof (Scan)), cancellable);
}

static void
list_names (GTask *task, gpointer source G_GNUC_UNUSED, gpointer folder,
            GCancellable *cancellable G_GNUC_UNUSED)
{
  g_task_return_pointer (task, sc_folder_list (folder, NULL), (GDestroyNotify) g_strfreev);
}

void
sc_scan_names_async (const char *folder, GCancellable *cancellable, GAsyncReadyCallback callback,
                     gpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, data);

  g_task_set_task_data (task, g_strdup (folder), g_free);
  g_task_run_in_thread (task, list_names);
}

GStrv
sc_scan_names_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}
