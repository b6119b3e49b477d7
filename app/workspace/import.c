#include "app/workspace/import.h"

#include "app/formats/labels/mask-file.h"
#include "app/formats/labels/stroke-file.h"
#include "app/formats/palette/palette-file.h"
#include "app/workspace/local-file.h"

typedef struct
{
  ScImportKind kind;
  GFile *file;
  ScImage *image;

  /* What was read, by its kind. */
  ScMarks strokes;
  ScMaskImport *mask;
  GBytes *palette;
} Import;

static void
free_import (gpointer data)
{
  Import *import = data;

  g_object_unref (import->file);
  sc_image_unref (import->image);
  sc_marks_clear (&import->strokes);
  g_clear_pointer (&import->mask, sc_mask_import_free);
  g_bytes_unref (import->palette);
  g_free (import);
}

static gboolean
load_path (Import *import, const char *path, GError **error)
{
  if (import->kind == SC_IMPORT_PALETTE)
    return (import->palette = sc_palette_load (path, error)) != NULL;
  if (import->kind == SC_IMPORT_MASK)
    return (import->mask = sc_mask_load (path, import->image, error)) != NULL;
  return sc_strokes_load (path, import->image, &import->strokes, error);
}

static void
load_in_thread (GTask *task, gpointer object G_GNUC_UNUSED, gpointer data,
                GCancellable *cancellable G_GNUC_UNUSED)
{
  Import *import = data;
  GError *error = NULL;
  g_autoptr (ScLocalFile) local = sc_local_file_new (import->file, NULL, &error);

  if (local != NULL && !load_path (import, local->path, &error))
    sc_local_file_hide_folder (local, &error);
  if (error == NULL)
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static gboolean
apply (const Import *import, ScDocument *edited, GError **error)
{
  edited->params.value[import->kind == SC_IMPORT_PALETTE ? SC_PARAM_COLORS : SC_PARAM_CUT] = TRUE;
  if (import->kind == SC_IMPORT_MASK)
    return sc_regroup_import (edited, import->mask, error);
  if (import->kind == SC_IMPORT_PALETTE)
    {
      sc_document_take_locked (edited, g_bytes_ref (import->palette));
      edited->params.value[SC_PARAM_K] = sc_document_count_locked (edited);
      return TRUE;
    }

  ScObject *object = sc_document_edit_selected (edited, error);
  if (object == NULL || !sc_object_check_unlocked (object, error))
    return FALSE;

  ScPrompts *prompts = sc_object_edit_prompts (object);
  sc_marks_clear (&prompts->imported);
  prompts->imported = sc_marks_copy (import->strokes);
  return TRUE;
}

static void
on_loaded (GObject *object G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  ScSession *session = g_task_get_source_object (task);
  const Import *import = g_task_get_task_data (G_TASK (result));
  g_autoptr (ScDocument) edited = sc_document_copy (sc_session_get_document (session));
  GError *error = NULL;

  if (edited->image != import->image)
    g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_CANCELLED, "Another image is open");
  else if (!g_task_propagate_boolean (G_TASK (result), &error) || !apply (import, edited, &error))
    g_task_return_error (task, error);
  else
    {
      sc_session_edit (session, edited);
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
