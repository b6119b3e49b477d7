#include "app/workspace/import.h"

#include "app/formats/labels/marks.h"
#include "app/formats/palette/palette-file.h"
#include "app/workspace/local-file.h"

typedef struct
{
  ScImportKind kind;
  GFile *file;
  ScImage *image;
} Import;

static void
free_import (gpointer data)
{
  Import *import = data;

  g_object_unref (import->file);
  sc_image_unref (import->image);
  g_free (import);
}

static GBytes *
load (const Import *import, GError **error)
{
  g_autoptr (ScLocalFile) local = sc_local_file_new (import->file, NULL, error);

  if (local == NULL)
    return NULL;

  GBytes *bytes = import->kind == SC_IMPORT_PALETTE ? sc_palette_load (local->path, error)
                  : import->kind == SC_IMPORT_MASK
                      ? sc_mask_load (local->path, import->image, error)
                      : sc_seeds_load (local->path, import->image, error);

  sc_local_file_hide_folder (local, error);
  return bytes;
}

static void
load_in_thread (GTask *task, gpointer object G_GNUC_UNUSED, gpointer import,
                GCancellable *cancellable G_GNUC_UNUSED)
{
  GError *error = NULL;
  GBytes *bytes = load (import, &error);

  if (bytes != NULL)
    g_task_return_pointer (task, bytes, (GDestroyNotify) g_bytes_unref);
  else
    g_task_return_error (task, error);
}

static void
apply (ScSession *session, ScImportKind kind, GBytes *bytes)
{
  g_autoptr (ScDocument) edited = sc_document_copy (sc_session_get_document (session));

  if (kind == SC_IMPORT_PALETTE)
    {
      sc_document_take_locked (edited, g_bytes_ref (bytes));
      edited->params.value[SC_PARAM_K] = sc_document_count_locked (edited);
    }
  else if (kind == SC_IMPORT_MASK)
    sc_document_take_base_mask (edited, g_bytes_ref (bytes));
  else
    sc_document_take_base_seeds (edited, g_bytes_ref (bytes));
  edited->params.value[kind == SC_IMPORT_PALETTE ? SC_PARAM_COLORS : SC_PARAM_CUT] = TRUE;
  sc_session_edit (session, edited);
}

static void
on_loaded (GObject *object G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  ScSession *session = g_task_get_source_object (task);
  const Import *import = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = g_task_propagate_pointer (G_TASK (result), &error);

  if (sc_session_get_document (session)->image != import->image)
    g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_CANCELLED, "Another image is open");
  else if (bytes == NULL)
    g_task_return_error (task, g_steal_pointer (&error));
  else
    {
      apply (session, import->kind, bytes);
      g_task_return_boolean (task, TRUE);
    }
}

void
sc_import_async (ScSession *session, ScImportKind kind, GFile *file, GAsyncReadyCallback callback,
                 gpointer data)
{
  Import import = { kind, g_object_ref (file),
                    sc_image_ref (sc_session_get_document (session)->image) };
  g_autoptr (GTask) loading =
      g_task_new (NULL, NULL, on_loaded, g_task_new (session, NULL, callback, data));

  g_task_set_task_data (loading, g_memdup2 (&import, sizeof import), free_import);
  g_task_run_in_thread (loading, load_in_thread);
}

gboolean
sc_import_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
