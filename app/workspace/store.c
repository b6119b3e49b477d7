#include "config.h"

#include "app/workspace/store.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "app/error.h"
#include "app/formats/project/project.h"
#include "app/io/io.h"
#include "app/io/outputs.h"

typedef struct
{
  GTask *task;
  ScDocument *document; /* NULL removes the file */
  char *path;
  ScAutosave *autosave; /* these two are set for an autosave */
  char *origin;
  gboolean (*write) (gconstpointer data, GError **error); /* in place of all those */
  gconstpointer data;
} Order;

static GMutex lock;
static GCond idle;
static GQueue waiting;
static int unfinished;

static void
free_order (Order *order)
{
  g_clear_pointer (&order->document, sc_document_unref);
  g_clear_pointer (&order->autosave, sc_autosave_unref);
  g_free (order->path);
  g_free (order->origin);
  g_free (order);
}

static gboolean
carry_out (const Order *order, GError **error)
{
  if (order->write != NULL)
    return order->write (order->data, error);
  if (order->document == NULL)
    {
      g_unlink (order->path);
      return TRUE;
    }

  const char *image_path = order->document->image->path;

  if (image_path != NULL && sc_same_file (image_path, order->path))
    return sc_fail (error, _ ("A project cannot replace its own image"));

  /* The autosaves' folder may have been cleared away, or not been possible to make. */
  g_autofree char *folder = g_path_get_dirname (order->path);

  if (order->autosave != NULL)
    g_mkdir_with_parents (folder, 0700);

  g_autoptr (GBytes) contents = sc_project_encode (
      order->document, order->origin != NULL ? NULL : order->path, order->origin, error);

  return contents != NULL && sc_write_file (order->path, contents, error);
}

static void
serve (gpointer data, gpointer unused G_GNUC_UNUSED)
{
  Order *order = data;
  GTask *task = order->task;
  GError *error = NULL;

  g_mutex_lock (&lock);
  g_queue_remove (&waiting, order);
  g_mutex_unlock (&lock);

  if (carry_out (order, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
  free_order (order);
  g_object_unref (task);

  g_mutex_lock (&lock);
  unfinished--;
  g_cond_broadcast (&idle);
  g_mutex_unlock (&lock);
}

/* With the lock held. */
static void
place (Order order)
{
  static GThreadPool *writer;

  if (writer == NULL)
    writer = g_thread_pool_new (serve, NULL, 1, FALSE, NULL);
  g_queue_push_tail (&waiting, g_memdup2 (&order, sizeof order));
  unfinished++;
  g_thread_pool_push (writer, g_queue_peek_tail (&waiting), NULL);
}

void
sc_store_save_async (ScDocument *document, const char *path, GAsyncReadyCallback callback,
                     gpointer data)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  place ((Order){ g_task_new (NULL, NULL, callback, data), sc_document_ref (document),
                  g_strdup (path) });
}

void
sc_store_autosave_async (ScAutosave *autosave, ScDocument *document, const char *project_path,
                         GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, callback, data);
  Order *earlier = NULL;

  g_mutex_lock (&lock);
  for (GList *link = waiting.head; link != NULL; link = link->next)
    if (((Order *) link->data)->autosave == autosave)
      earlier = link->data;
  if (document != NULL)
    sc_document_ref (document);
  if (earlier != NULL)
    {
      g_clear_pointer (&earlier->document, sc_document_unref);
      earlier->document = document;
    }
  else
    place ((Order){ g_steal_pointer (&task), document, g_strdup (sc_autosave_get_path (autosave)),
                    sc_autosave_ref (autosave),
                    g_strdup (project_path != NULL ? project_path : "") });
  g_mutex_unlock (&lock);

  if (task != NULL)
    g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_PENDING, "An earlier order waits");
}

void
sc_store_run_async (gboolean (*write) (gconstpointer data, GError **error), gconstpointer data,
                    GAsyncReadyCallback callback)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  place (
      (Order){ g_task_new (NULL, NULL, callback, (gpointer) data), .write = write, .data = data });
}

gboolean
sc_store_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

void
sc_store_flush (void)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  while (unfinished > 0)
    g_cond_wait (&idle, &lock);
}
