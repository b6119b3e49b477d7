#include "app/workspace/session-tasks.h"

#include "app/export/export-task.h"
#include "app/folder/listing.h"
#include "app/workspace/side-task.h"

static gpointer
settle_in_thread (gpointer self, gpointer document, GCancellable *cancellable G_GNUC_UNUSED,
                  GError **error)
{
  return sc_runner_run (sc_session_get_runner (self), &(ScRunnerJob){ document, { SC_STAGE_CUT } },
                        error);
}

void
sc_session_settle_async (ScSession *self, GAsyncReadyCallback callback, gpointer data)
{
  static const ScSideTaskKind settling = { settle_in_thread, (GDestroyNotify) sc_document_unref,
                                           (GDestroyNotify) sc_result_unref };

  sc_side_task_start (&settling, self, sc_document_ref (sc_session_get_document (self)), NULL,
                      callback, data);
}

ScResult *
sc_session_settle_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

typedef struct
{
  ScDocument *document;
  ScExportSpec spec;
  char *path;
  gboolean each;
} Export;

static void
free_export (gpointer data)
{
  Export *export = data;

  sc_document_unref (export->document);
  g_free (export->path);
  g_free (export);
}

static GBytes *
export_parts (ScRunner *runner, const Export *export, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) paths = sc_export_parts (runner, export->document, &export->spec,
                                                 export->path, NULL, cancellable, error);

  if (paths == NULL)
    return NULL;
  sc_folder_note_exports (paths, export->document->image->path);
  return g_bytes_new (NULL, 0);
}

static gpointer
export_in_thread (gpointer self, gpointer data, GCancellable *cancellable, GError **error)
{
  const Export *export = data;
  ScRunner *runner = sc_session_get_runner (self);

  if (export->each)
    return export_parts (runner, export, cancellable, error);

  GBytes *contents = sc_export_document (runner, export->document, &export->spec, export->path,
                                         cancellable, error);

  if (contents != NULL)
    sc_folder_note_export (export->path, export->document->image->path);
  return contents;
}

void
sc_session_export_async (ScSession *self, const ScExportSpec *spec, const char *path, gboolean each,
                         GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data)
{
  g_return_if_fail (sc_session_get_document (self) != NULL);

  Export export = { sc_document_ref (sc_session_get_document (self)), *spec, g_strdup (path),
                    each };
  static const ScSideTaskKind exporting = { export_in_thread, free_export,
                                            (GDestroyNotify) g_bytes_unref };

  sc_side_task_start (&exporting, self, g_memdup2 (&export, sizeof export), cancellable, callback,
                      data);
}

GBytes *
sc_session_export_finish (ScSession *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (g_task_is_valid (result, self), NULL);

  return g_task_propagate_pointer (G_TASK (result), error);
}
