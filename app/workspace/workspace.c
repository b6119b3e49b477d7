#include "config.h"

#include "app/workspace/workspace.h"

#include <glib/gi18n-lib.h>

#include "app/folder/shelf.h"
#include "app/io/io.h"
#include "app/workspace/counting.h"
#include "app/workspace/session-tasks.h"
#include "app/workspace/step.h"
#include "app/workspace/store.h"

#define AUTOSAVE_MS 1000

struct _ScWorkspace
{
  GObject parent_instance;

  ScSession *session;
  GCancellable *opening;
  ScVisits *visits;
  gboolean is_stepping;
  int owed_steps;
  ScTour *tour;
  gboolean closed;
  guint saves, stored_save; /* the numbers of the last that was asked for, and sent to the store */
  char *stored_path;

  /* Of the open work. */
  char *name;
  char *project_path;
  ScDocument *saved;    /* what needs no saving; may be NULL */
  ScAutosave *autosave; /* NULL while there is nothing unsaved */
  guint autosave_timer;
  gboolean autosave_failed;
};

G_DEFINE_FINAL_TYPE (ScWorkspace, sc_workspace, G_TYPE_OBJECT)

enum
{
  CHANGED,
  TOURED,
  NOTICE,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

/* Takes over `text`. */
static void
give_notice (ScWorkspace *self, char *text)
{
  g_signal_emit (self, signals[NOTICE], 0, text);
  g_free (text);
}

ScSession *
sc_workspace_get_session (ScWorkspace *self)
{
  return self->session;
}

ScTour *
sc_workspace_get_tour (ScWorkspace *self)
{
  return self->tour;
}

const char *
sc_workspace_get_name (ScWorkspace *self)
{
  return self->name;
}

const char *
sc_workspace_get_project_path (ScWorkspace *self)
{
  return self->project_path;
}

const char *
sc_workspace_get_path (ScWorkspace *self)
{
  const ScDocument *document = sc_session_get_document (self->session);

  if (self->tour != NULL)
    return sc_catalog_get_folder (sc_tour_get_catalog (self->tour));
  return self->project_path != NULL || document == NULL ? self->project_path
                                                        : document->image->path;
}

gboolean
sc_workspace_is_modified (ScWorkspace *self)
{
  const ScDocument *document = sc_session_get_document (self->session);

  return document != NULL && self->tour == NULL
         && (self->saved == NULL || document->revision != self->saved->revision);
}

static const char *
get_autosave_path (ScWorkspace *self)
{
  return self->autosave != NULL ? sc_autosave_get_path (self->autosave) : NULL;
}

static void
on_autosaved (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  g_autoptr (ScWorkspace) self = data;
  g_autoptr (GError) error = NULL;
  gboolean failed = !sc_store_finish (result, &error);

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_PENDING))
    return;
  if (failed && !self->autosave_failed)
    give_notice (self, g_strdup_printf (_ ("Autosave failed: %s"), error->message));
  self->autosave_failed = failed;
  g_debug ("autosave failed=%d", failed);
}

static void
discard_autosave (ScWorkspace *self)
{
  g_clear_handle_id (&self->autosave_timer, g_source_remove);
  self->autosave_failed = FALSE;
  if (self->autosave != NULL)
    sc_store_autosave_async (self->autosave, NULL, NULL, NULL, NULL);
  g_clear_pointer (&self->autosave, sc_autosave_unref);
}

void
sc_workspace_autosave (ScWorkspace *self)
{
  ScDocument *document = sc_session_get_document (self->session);

  /* One that failed is tried again, since the disk may have room by now. */
  if (self->closed || (self->autosave_timer == 0 && !self->autosave_failed))
    return;
  g_clear_handle_id (&self->autosave_timer, g_source_remove);
  if (!sc_workspace_is_modified (self))
    {
      discard_autosave (self);
      return;
    }
  if (self->autosave == NULL)
    self->autosave = sc_autosave_new (document->image, self->project_path, self->name);
  sc_store_autosave_async (self->autosave, document, self->project_path, on_autosaved,
                           g_object_ref (self));
}

static void
on_changed (ScWorkspace *self)
{
  if (!self->closed && self->autosave_timer == 0
      && (sc_workspace_is_modified (self) || self->autosave != NULL))
    self->autosave_timer =
        g_timeout_add_once (AUTOSAVE_MS, (GSourceOnceFunc) sc_workspace_autosave, self);
  g_signal_emit (self, signals[CHANGED], 0);
}

/* Takes over `name`. */
static void
set_saved (ScWorkspace *self, ScDocument *document, const char *project_path, char *name)
{
  g_clear_pointer (&self->saved, sc_document_unref);
  g_free (self->project_path);
  g_free (self->name);
  self->saved = document != NULL ? sc_document_ref (document) : NULL;
  self->project_path = g_strdup (project_path);
  self->name = name;
}

/* Lets go of the open work, which others may then restore. */
static void
leave (ScWorkspace *self)
{
  const ScDocument *document = sc_session_get_document (self->session);

  if (self->tour != NULL)
    {
      g_autoptr (ScTour) tour = g_steal_pointer (&self->tour);

      sc_tour_end (tour);
      set_saved (self, sc_session_get_document (self->session), NULL, g_strdup (self->name));
      g_signal_emit (self, signals[TOURED], 0);
      return;
    }
  sc_workspace_autosave (self);
  if (document != NULL && document->image->path != NULL)
    sc_visits_note (self->visits, document->image->path, self->project_path,
                    get_autosave_path (self));
  g_clear_pointer (&self->autosave, sc_autosave_unref);
  self->autosave_failed = FALSE;
}

static gboolean
is_from_own_autosave (ScWorkspace *self, const ScOpened *opened)
{
  return self->autosave != NULL && g_strcmp0 (opened->autosave_path, get_autosave_path (self)) == 0;
}

static void
adopt (ScWorkspace *self, const ScOpened *opened)
{
  const ScWork *work = opened->work;

  if (!is_from_own_autosave (self, opened))
    {
      leave (self);
      self->autosave = work->recovered ? sc_autosave_claim (opened->autosave_path) : NULL;
    }
  set_saved (self, work->modified ? NULL : work->document, work->project_path,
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
    give_notice (self,
                 g_strdup_printf (_ ("Unsaved work on “%s” is kept in the Open menu"), self->name));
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
    give_notice (self, g_strdup (_ ("Unsaved work was restored")));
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
        give_notice (self, g_strdup (request->step->skipped->pdata[i]));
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

  request.own_autosave = g_strdup (get_autosave_path (self));
  g_task_set_task_data (reading, g_memdup2 (&request, sizeof request), free_request);
  g_task_run_in_thread (reading, read_in_thread);
}

static void
pass_notice (ScWorkspace *self, const char *text)
{
  g_signal_emit (self, signals[NOTICE], 0, text);
}

static void
on_moved (ScWorkspace *self, ScTour *tour)
{
  set_saved (self, NULL, NULL, g_filename_display_name (sc_tour_get_open (tour)->name));
  g_signal_emit (self, signals[CHANGED], 0);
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
  leave (self);
  self->tour = tour;
  g_signal_connect_object (tour, "moved", G_CALLBACK (on_moved), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (tour, "notice", G_CALLBACK (pass_notice), self, G_CONNECT_SWAPPED);
  sc_tour_begin (tour, self->session);
  g_signal_emit (self, signals[TOURED], 0);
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

typedef struct
{
  GTask *task;
  ScDocument *document;
  char *path;
  guint number;
} Saving;

static void
free_saving (Saving *saving)
{
  g_object_unref (saving->task);
  sc_document_unref (saving->document);
  g_free (saving->path);
  g_free (saving);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Saving, free_saving)

static void
on_saved (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  g_autoptr (Saving) saving = data;
  GTask *task = saving->task;
  ScDocument *document = saving->document;
  ScWorkspace *self = g_task_get_source_object (task);
  GError *error = NULL;

  if (!sc_store_finish (result, &error))
    {
      g_task_return_error (task, error);
      return;
    }
  if (self->tour == NULL
      && sc_image_shares_file (document->image, sc_session_get_document (self->session)->image))
    {
      /* Edits made meanwhile get a new autosave, which is the project's, before the old goes. */
      g_autoptr (ScAutosave) outdated = g_steal_pointer (&self->autosave);

      set_saved (self, document, saving->path, g_filename_display_basename (saving->path));
      on_changed (self);
      sc_workspace_autosave (self);
      if (outdated != NULL)
        sc_store_autosave_async (outdated, NULL, NULL, NULL, NULL);
    }
  g_task_return_boolean (task, TRUE);
}

static void
on_advised (GObject *source G_GNUC_UNUSED, GAsyncResult *result G_GNUC_UNUSED, gpointer data)
{
  Saving *saving = data;
  ScWorkspace *self = g_task_get_source_object (saving->task);

  /* A later save, which needed no advice, has overtaken this one. */
  if (saving->number < self->stored_save && g_str_equal (saving->path, self->stored_path))
    {
      g_task_return_boolean (saving->task, TRUE);
      free_saving (saving);
      return;
    }
  self->stored_save = saving->number;
  g_free (self->stored_path);
  self->stored_path = g_strdup (saving->path);
  /* Without advice the strokes are still worth saving. */
  sc_store_save_async (saving->document, saving->path, on_saved, saving);
}

void
sc_workspace_save_async (ScWorkspace *self, const char *path, GAsyncReadyCallback callback,
                         gpointer data)
{
  g_return_if_fail (sc_session_get_document (self->session) != NULL);

  Saving saving = { g_task_new (self, NULL, callback, data),
                    sc_document_ref (sc_session_get_document (self->session)),
                    g_canonicalize_filename (path, NULL), ++self->saves };

  /* A project holds the network's advice, so that it opens without the model. */
  if (sc_document_lacks_advice (saving.document))
    sc_session_settle_async (self->session, on_advised, g_memdup2 (&saving, sizeof saving));
  else
    on_advised (NULL, NULL, g_memdup2 (&saving, sizeof saving));
}

gboolean
sc_workspace_finish (ScWorkspace *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (g_task_is_valid (result, self), FALSE);

  return g_task_propagate_boolean (G_TASK (result), error);
}

void
sc_workspace_close (ScWorkspace *self, gboolean discard)
{
  g_cancellable_cancel (self->opening);
  if (discard)
    discard_autosave (self);
  leave (self);
  self->closed = TRUE;
}

static void
sc_workspace_dispose (GObject *object)
{
  sc_workspace_close (SC_WORKSPACE (object), FALSE);
  G_OBJECT_CLASS (sc_workspace_parent_class)->dispose (object);
}

static void
sc_workspace_finalize (GObject *object)
{
  ScWorkspace *self = SC_WORKSPACE (object);

  set_saved (self, NULL, NULL, NULL);
  g_clear_object (&self->session);
  g_clear_object (&self->opening);
  g_free (self->stored_path);
  sc_visits_free (self->visits);
  G_OBJECT_CLASS (sc_workspace_parent_class)->finalize (object);
}

static void
sc_workspace_class_init (ScWorkspaceClass *class)
{
  G_OBJECT_CLASS (class)->dispose = sc_workspace_dispose;
  G_OBJECT_CLASS (class)->finalize = sc_workspace_finalize;
  signals[CHANGED] = g_signal_new ("changed", SC_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 0);
  signals[TOURED] = g_signal_new ("toured", SC_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
  signals[NOTICE] = g_signal_new ("notice", SC_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
sc_workspace_init (ScWorkspace *self)
{
  self->visits = sc_visits_new ();
}

ScWorkspace *
sc_workspace_new (ScDeviceChoice choice)
{
  ScWorkspace *self = g_object_new (SC_TYPE_WORKSPACE, NULL);

  self->session = sc_session_new (choice);
  sc_counting_follow (self->session);
  g_signal_connect_object (self->session, "document-changed", G_CALLBACK (on_changed), self,
                           G_CONNECT_SWAPPED);
  return self;
}
