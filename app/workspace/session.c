#include "app/workspace/session.h"

#include "app/document/auto-params.h"
#include "app/document/history.h"
#include "app/export/export-task.h"

typedef enum
{
  GESTURE_NONE,
  GESTURE_BEGUN, /* but it has changed nothing yet */
  GESTURE_EDITING,
} Gesture;

struct _ScSession
{
  GObject parent_instance;

  ScRenderer *renderer;
  ScWorker *worker;
  ScWorkerStatus status;
  ScHistory *history;
  Gesture gesture;
  gboolean drawing;
};

G_DEFINE_FINAL_TYPE (ScSession, sc_session, G_TYPE_OBJECT)

enum
{
  OPENED,
  DOCUMENT_CHANGED,
  STATUS_CHANGED,
  FRAME_READY,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

static void
sc_session_finalize (GObject *object)
{
  ScSession *self = SC_SESSION (object);

  sc_worker_free (self->worker);
  sc_renderer_free (self->renderer);
  sc_worker_status_clear (&self->status);
  g_clear_pointer (&self->history, sc_history_free);
  G_OBJECT_CLASS (sc_session_parent_class)->finalize (object);
}

static void
sc_session_class_init (ScSessionClass *class)
{
  static const char *const names[N_SIGNALS] = { "opened", "document-changed", "status-changed",
                                                "frame-ready" };

  G_OBJECT_CLASS (class)->finalize = sc_session_finalize;
  for (int i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new (names[i], SC_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
}

static void
sc_session_init (ScSession *self G_GNUC_UNUSED)
{
}

static void
refresh_status (gpointer data)
{
  ScSession *self = data;

  sc_worker_get_status (self->worker, &self->status);
  g_signal_emit (self, signals[STATUS_CHANGED], 0);
}

static void
on_rendered (gpointer data)
{
  ScSession *self = data;
  g_autoptr (GError) error = sc_renderer_take_error (self->renderer);

  if (error != NULL)
    sc_worker_abandon_device (self->worker, error);
  else
    g_signal_emit (self, signals[FRAME_READY], 0);
}

ScSession *
sc_session_new (ScDeviceChoice choice)
{
  ScSession *self = g_object_new (SC_TYPE_SESSION, NULL);

  self->renderer = sc_renderer_new (on_rendered, self);
  self->worker = sc_worker_new (choice, self->renderer, refresh_status, self);
  return self;
}

ScRenderer *
sc_session_get_renderer (ScSession *self)
{
  return self->renderer;
}

const ScWorkerStatus *
sc_session_get_status (ScSession *self)
{
  return &self->status;
}

ScDocument *
sc_session_get_document (ScSession *self)
{
  return self->history != NULL ? sc_history_current (self->history) : NULL;
}

void
sc_session_choose_device (ScSession *self, ScDeviceChoice choice)
{
  sc_worker_choose_device (self->worker, choice);
}

const ScResult *
sc_session_get_result (ScSession *self)
{
  const ScResult *result = self->status.result;

  return result != NULL && result->document->image == sc_session_get_document (self)->image ? result
                                                                                            : NULL;
}

static ScParams
resolve_params (ScSession *self, const ScDocument *document)
{
  const ScResult *result = sc_session_get_result (self);

  return sc_params_resolve (document, result != NULL ? &result->noise : &(ScNoise){ 0 });
}

ScParams
sc_session_resolve_params (ScSession *self)
{
  return resolve_params (self, sc_session_get_document (self));
}

static void
submit (ScSession *self)
{
  sc_worker_submit (self->worker, sc_session_get_document (self), self->drawing);
  sc_worker_get_status (self->worker, &self->status);
  g_signal_emit (self, signals[DOCUMENT_CHANGED], 0);
  g_signal_emit (self, signals[STATUS_CHANGED], 0);
}

void
sc_session_open (ScSession *self, ScDocument *document)
{
  g_clear_pointer (&self->history, sc_history_free);
  self->history = sc_history_new (document);
  self->gesture = GESTURE_NONE;
  self->drawing = FALSE;
  g_signal_emit (self, signals[OPENED], 0);
  submit (self);
}

void
sc_session_edit (ScSession *self, ScDocument *edited)
{
  g_return_if_fail (self->history != NULL);

  if (self->gesture == GESTURE_EDITING)
    sc_history_amend (self->history, edited);
  else
    sc_history_push (self->history, edited);
  if (self->gesture == GESTURE_BEGUN)
    self->gesture = GESTURE_EDITING;
  submit (self);
}

void
sc_session_set_param (ScSession *self, ScParam param, double value)
{
  g_return_if_fail (self->history != NULL);

  g_autoptr (ScDocument) edited = sc_document_copy (sc_session_get_document (self));
  edited->params.value[param] = value;
  if (g_strcmp0 (sc_param_spec (param)->flag, "lambda") == 0)
    {
      ScParams resolved = resolve_params (self, edited);

      sc_params_limit_timesteps (&edited->params, &resolved);
    }
  if (!sc_params_equal (&edited->params, &sc_session_get_document (self)->params))
    sc_session_edit (self, edited);
}

void
sc_session_set_box (ScSession *self, ScRect box)
{
  g_autoptr (ScDocument) edited = sc_document_copy (sc_session_get_document (self));

  edited->box =
      sc_rect_intersect (box, (ScRect){ 0, 0, edited->image->width, edited->image->height });
  edited->params.value[SC_PARAM_CUT] = TRUE;
  if (!sc_rect_equal (edited->box, sc_session_get_document (self)->box))
    sc_session_edit (self, edited);
}

void
sc_session_lock_colors (ScSession *self, const ScColor *colors, int count)
{
  g_autoptr (ScDocument) edited = sc_document_copy (sc_session_get_document (self));

  sc_document_take_locked (edited,
                           count > 0 ? g_bytes_new (colors, count * sizeof (ScColor)) : NULL);
  sc_session_edit (self, edited);
}

void
sc_session_begin_gesture (ScSession *self)
{
  sc_session_end_gesture (self);
  self->gesture = GESTURE_BEGUN;
}

void
sc_session_end_gesture (ScSession *self)
{
  gboolean was_drawing = self->drawing;

  self->gesture = GESTURE_NONE;
  self->drawing = FALSE;
  if (was_drawing)
    submit (self);
}

void
sc_session_begin_stroke (ScSession *self, ScSeed label, ScDab dab)
{
  g_return_if_fail (self->history != NULL);

  g_autoptr (ScDocument) edited = sc_document_copy (sc_session_get_document (self));
  sc_document_take_strokes (edited, sc_stroke_new (edited->strokes, label, &dab, 1));
  /* A stroke that could not be seen would only confuse. */
  edited->params.value[SC_PARAM_CUT] = TRUE;
  sc_session_begin_gesture (self);
  self->drawing = TRUE;
  sc_session_edit (self, edited);
}

void
sc_session_extend_stroke (ScSession *self, ScDab dab)
{
  const ScDocument *document = sc_session_get_document (self);

  /* An undo or an opening may have ended the stroke under the pointer. */
  if (!self->drawing
      || memcmp (&dab, &document->strokes->dabs[document->strokes->n_dabs - 1], sizeof dab) == 0)
    return;

  g_autoptr (ScDocument) edited = sc_document_copy (document);
  sc_document_take_strokes (edited, sc_stroke_extend (document->strokes, dab));
  sc_session_edit (self, edited);
}

gboolean
sc_session_can_travel (ScSession *self, int steps)
{
  return self->history != NULL && sc_history_can_move (self->history, steps);
}

void
sc_session_travel (ScSession *self, int steps)
{
  if (!sc_session_can_travel (self, steps))
    return;

  self->gesture = GESTURE_NONE;
  self->drawing = FALSE;
  sc_history_move (self->history, steps);
  submit (self);
}

void
sc_session_export_async (ScSession *self, const ScExportSpec *spec, const char *path,
                         GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data)
{
  g_return_if_fail (self->history != NULL);

  sc_export_task_start (g_task_new (self, cancellable, callback, data), self->worker,
                        sc_session_get_document (self), spec, path);
}

GBytes *
sc_session_export_finish (ScSession *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (g_task_is_valid (result, self), NULL);

  return g_task_propagate_pointer (G_TASK (result), error);
}
