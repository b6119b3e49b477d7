#include "config.h"

#include "app/workspace/workspace-private.h"

#include <glib/gi18n-lib.h>

#include "app/workspace/counting.h"
#include "app/workspace/session-tasks.h"
#include "app/workspace/store.h"

#define AUTOSAVE_MS 1000

G_DEFINE_FINAL_TYPE (ScWorkspace, sc_workspace, G_TYPE_OBJECT)

enum
{
  CHANGED,
  TOURED,
  NOTICE,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

void
sc_workspace_give_notice (ScWorkspace *self, char *text)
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

const char *
sc_workspace_get_autosave_path (ScWorkspace *self)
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
    sc_workspace_give_notice (self, g_strdup_printf (_ ("Autosave failed: %s"), error->message));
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

void
sc_workspace_set_saved (ScWorkspace *self, ScDocument *document, const char *project_path,
                        char *name)
{
  g_clear_pointer (&self->saved, sc_document_unref);
  g_free (self->project_path);
  g_free (self->name);
  self->saved = document != NULL ? sc_document_ref (document) : NULL;
  self->project_path = g_strdup (project_path);
  self->name = name;
}

void
sc_workspace_leave (ScWorkspace *self)
{
  const ScDocument *document = sc_session_get_document (self->session);

  if (self->tour != NULL)
    {
      g_autoptr (ScTour) tour = g_steal_pointer (&self->tour);

      sc_tour_end (tour);
      sc_workspace_set_saved (self, sc_session_get_document (self->session), NULL,
                              g_strdup (self->name));
      g_signal_emit (self, signals[TOURED], 0);
      return;
    }
  sc_workspace_autosave (self);
  if (document != NULL && document->image->path != NULL)
    sc_visits_note (self->visits, document->image->path, self->project_path,
                    sc_workspace_get_autosave_path (self));
  g_clear_pointer (&self->autosave, sc_autosave_unref);
  self->autosave_failed = FALSE;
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

      sc_workspace_set_saved (self, document, saving->path,
                              g_filename_display_basename (saving->path));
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
  sc_workspace_leave (self);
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

  sc_workspace_set_saved (self, NULL, NULL, NULL);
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
