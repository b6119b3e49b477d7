#include "config.h"

#include <glib/gi18n-lib.h>

#include "app/folder/shelf.h"
#include "app/io/io.h"
#include "app/workspace/workspace-private.h"

static gboolean
is_from_own_autosave (ScWorkspace *self, const ScOpened *opened)
{
  return self->autosave != NULL
         && g_strcmp0 (opened->autosave_path, sc_workspace_get_autosave_path (self)) == 0;
}

static void
adopt (ScWorkspace *self, const ScOpened *opened)
{
  const ScWork *work = opened->work;

  if (!is_from_own_autosave (self, opened))
    {
      sc_workspace_leave (self);
      self->autosave = work->recovered ? sc_autosave_claim (opened->autosave_path) : NULL;
    }
  sc_workspace_set_saved (self, work->modified ? NULL : work->document, work->project_path,
                          g_strdup (opened->name));
  sc_session_open (self->session, work->document);
}

/* One of `source` and `step` is set. */
typedef struct
{
  ScSource *source;
  char *own_autosave;
  ScStep *step;
} Request;

static void
free_request (gpointer data)
{
  Request *request = data;

  g_clear_pointer (&request->source, sc_source_free);
  g_clear_pointer (&request->step, sc_step_free);
  g_free (request->own_autosave);
  g_free (request);
}

static void
read_in_thread (GTask *task, gpointer object G_GNUC_UNUSED, gpointer data,
                GCancellable *cancellable)
{
  const Request *request = data;
  GError *error = NULL;
  ScOpened *opened = request->step != NULL ? sc_step_take (request->step, cancellable, &error)
                                           : sc_source_read (request->source, request->own_autosave,
                                                             cancellable, &error);

  if (opened != NULL)
    g_task_return_pointer (task, opened, (GDestroyNotify) sc_opened_free);
  else
    g_task_return_error (task, error);
}

static void
mention_unsaved (ScWorkspace *self)
{
  if (sc_workspace_is_modified (self) && !self->autosave_failed)
    sc_workspace_give_notice (
        self, g_strdup_printf (_ ("Unsaved work on “%s” is kept in the Open menu"), self->name));
}

static void
adopt_chosen (ScWorkspace *self, const ScOpened *opened)
{
  if (is_from_own_autosave (self, opened))
    {
      /* It is open already, with its undo and perhaps with newer edits. */
      if (g_strcmp0 (opened->work->document->image->checksum,
                     sc_session_get_document (self->session)->image->checksum)
          == 0)
        return;
    }
  else
    mention_unsaved (self);
  if (opened->work->recovered)
    sc_workspace_give_notice (self, g_strdup (_ ("Unsaved work was restored")));
  else if (opened->work->is_new && sc_session_has_model (self->session))
    sc_document_set_param_for_all (opened->work->document, SC_PARAM_GUIDE, SC_GUIDE_SAM);
  adopt (self, opened);
}

static void start_step (ScWorkspace *self, int steps, GTask *task);
static void open_folder (ScWorkspace *self, const char *folder, const char *name, GTask *task);

/* An image that has work in its folder opens as a tour, and only then is `task` taken over. */
static gboolean
open_shelved (ScWorkspace *self, const char *path, GTask **task)
{
  g_autofree char *folder = g_path_get_dirname (path), *name = g_path_get_basename (path),
                  *project = sc_is_image_name (name) ? sc_shelf_find (folder, name) : NULL;

  if (project != NULL)
    open_folder (self, folder, name, g_steal_pointer (task));
  return project != NULL;
}

static void
on_read (GObject *object G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  ScWorkspace *self = g_task_get_source_object (task);
  const Request *request = g_task_get_task_data (G_TASK (result));
  GError *error = NULL;
  g_autoptr (ScOpened) opened = g_task_propagate_pointer (G_TASK (result), &error);

  if (request->step != NULL && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    {
      self->is_stepping = FALSE;
      for (guint i = 0; i < request->step->skipped->len; i++)
        sc_workspace_give_notice (self, g_strdup (request->step->skipped->pdata[i]));
    }
  if (opened == NULL)
    {
      g_task_return_error (task, error);
      return;
    }
  if (request->step != NULL && open_shelved (self, opened->work->document->image->path, &task))
    return;
  if (request->step != NULL)
    adopt (self, opened);
  else
    adopt_chosen (self, opened);
  if (request->step != NULL && self->owed_steps != 0)
    start_step (self, self->owed_steps, g_steal_pointer (&task));
  else
    g_task_return_boolean (task, TRUE);
}

/* Cancels any other opening. */
static GCancellable *
begin_opening (ScWorkspace *self)
{
  sc_workspace_autosave (self);
  self->is_stepping = FALSE;
  self->owed_steps = 0;
  g_cancellable_cancel (self->opening);
  g_clear_object (&self->opening);
  return self->opening = g_cancellable_new ();
}

/* Takes over `task`. */
static void
start_reading (ScWorkspace *self, Request request, GTask *task)
{
  g_autoptr (GTask) reading = g_task_new (NULL, begin_opening (self), on_read, task);

  request.own_autosave = g_strdup (sc_workspace_get_autosave_path (self));
  g_task_set_task_data (reading, g_memdup2 (&request, sizeof request), free_request);
  g_task_run_in_thread (reading, read_in_thread);
}

static void
pass_notice (ScWorkspace *self, const char *text)
{
  sc_workspace_give_notice (self, g_strdup (text));
}

static void
on_moved (ScWorkspace *self, ScTour *tour)
{
  sc_workspace_set_saved (self, NULL, NULL,
                          g_filename_display_name (sc_tour_get_open (tour)->name));
  g_signal_emit_by_name (self, "changed");
}

static void
on_tour_opened (GObject *object G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  ScWorkspace *self = g_task_get_source_object (task);
  GError *error = NULL;
  ScTour *tour = sc_tour_open_finish (result, &error);

  if (tour == NULL)
    {
      g_task_return_error (task, error);
      return;
    }
  mention_unsaved (self);
  sc_workspace_leave (self);
  self->tour = tour;
  g_signal_connect_object (tour, "moved", G_CALLBACK (on_moved), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (tour, "notice", G_CALLBACK (pass_notice), self, G_CONNECT_SWAPPED);
  sc_tour_begin (tour, self->session);
  g_signal_emit_by_name (self, "toured");
  g_task_return_boolean (task, TRUE);
}

/* Both take over `task`. */
static void
open_folder (ScWorkspace *self, const char *folder, const char *name, GTask *task)
{
  GCancellable *cancellable = begin_opening (self);

  if (self->tour == NULL || !sc_same_file (folder, sc_workspace_get_path (self)))
    {
      sc_tour_open_async (folder, name, cancellable, on_tour_opened, task);
      return;
    }

  ScCatalogEntry *entry =
      name != NULL ? sc_catalog_find (sc_tour_get_catalog (self->tour), name) : NULL;
  if (entry != NULL)
    sc_tour_go (self->tour, entry);
  g_task_return_boolean (task, TRUE);
  g_object_unref (task);
}

static void
start_step (ScWorkspace *self, int steps, GTask *task)
{
  start_reading (self,
                 (Request){ .step = sc_step_new (sc_session_get_document (self->session), steps,
                                                 self->visits) },
                 task);
  self->is_stepping = TRUE;
}

void
sc_workspace_open_async (ScWorkspace *self, const ScSource *source, GAsyncReadyCallback callback,
                         gpointer data)
{
  g_return_if_fail ((source->file != NULL) != (source->contents != NULL));

  GTask *task = g_task_new (self, NULL, callback, data);
  const char *path = source->file != NULL ? g_file_peek_path (source->file) : NULL;

  if (path != NULL && g_file_test (path, G_FILE_TEST_IS_DIR))
    open_folder (self, path, NULL, task);
  else if (path == NULL || !open_shelved (self, path, &task))
    start_reading (self, (Request){ .source = sc_source_copy (source) }, task);
}

void
sc_workspace_step_async (ScWorkspace *self, int steps, GAsyncReadyCallback callback, gpointer data)
{
  g_return_if_fail (sc_session_get_document (self->session)->image->path != NULL);

  g_autoptr (GTask) task = g_task_new (self, NULL, callback, data);

  if (self->tour != NULL && !sc_tour_step (self->tour, steps))
    g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                             _ ("There are no more images in this folder"));
  else if (self->tour != NULL || self->is_stepping)
    {
      self->owed_steps += steps;
      g_task_return_boolean (task, TRUE);
    }
  else
    start_step (self, steps, g_steal_pointer (&task));
}
