#include "config.h"

#include "app/workspace/session.h"

#include <glib/gi18n-lib.h>

#include "app/document/auto-params.h"
#include "app/document/search.h"
#include "app/model/store.h"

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
  gboolean on_edge; /* the stroke is one of the edge marks */
  gboolean has_model;
  const char *last_class; /* interned */
};

G_DEFINE_FINAL_TYPE (ScSession, sc_session, G_TYPE_OBJECT)

enum
{
  OPENED,
  DOCUMENT_CHANGED,
  STATUS_CHANGED,
  FRAME_READY,
  REFUSED,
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
  static const char *const names[REFUSED] = { "opened", "document-changed", "status-changed",
                                              "frame-ready" };

  G_OBJECT_CLASS (class)->finalize = sc_session_finalize;
  for (int i = 0; i < REFUSED; i++)
    signals[i] = g_signal_new (names[i], SC_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
  signals[REFUSED] = g_signal_new ("refused", SC_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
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
  g_autoptr (ScDevice) device = NULL;
  g_autoptr (GError) error = sc_renderer_take_error (self->renderer, &device);

  if (error != NULL)
    sc_worker_recover (self->worker, device, error);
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

ScRunner *
sc_session_get_runner (ScSession *self)
{
  return sc_worker_get_runner (self->worker);
}

void
sc_session_choose_device (ScSession *self, ScDeviceChoice choice)
{
  sc_runner_choose_device (sc_session_get_runner (self), choice);
}

gboolean
sc_session_has_model (ScSession *self)
{
  return self->has_model;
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
  ScParams params = sc_params_resolve (document, result != NULL ? &result->noise : &(ScNoise){ 0 });

  for (int i = 0; i < SC_N_OBJECT_PARAMS; i++)
    params.value[SC_FIRST_OBJECT_PARAM + i] =
        sc_document_get_param (document, SC_FIRST_OBJECT_PARAM + i);
  return params;
}

ScParams
sc_session_resolve_params (ScSession *self)
{
  return resolve_params (self, sc_session_get_document (self));
}

static void
submit (ScSession *self)
{
  const ScObject *selected = sc_document_get_selected (sc_session_get_document (self));

  if (selected != NULL)
    self->last_class = g_intern_string (selected->class_name);
  sc_worker_submit (self->worker, sc_session_get_document (self), self->drawing);
  sc_worker_get_status (self->worker, &self->status);
  g_signal_emit (self, signals[DOCUMENT_CHANGED], 0);
  g_signal_emit (self, signals[STATUS_CHANGED], 0);
}

void
sc_session_rewrite (ScSession *self, ScRewrite rewrite, gconstpointer data)
{
  g_autoptr (ScHistory) old = self->history;

  self->history = sc_history_rewrite (old, rewrite, data);
  submit (self);
}

/* Objects that are yet to come follow the model's coming and going. */
static void
follow_model (ScDocument *document, gconstpointer session)
{
  const ScObject *selected = sc_document_get_selected (document);
  ScGuideKind guide = ((const ScSession *) session)->has_model ? SC_GUIDE_SAM : SC_GUIDE_COLORS;

  if (selected != NULL && sc_prompts_are_empty (selected->prompts))
    sc_document_set_param (document, SC_PARAM_GUIDE, guide);
  document->params.value[SC_PARAM_GUIDE] = guide;
}

void
sc_session_use_model (ScSession *self, const char *folder)
{
  gboolean had_model = self->has_model;

  self->has_model = sc_model_is_installed (folder);
  sc_embedder_set_model (sc_runner_get_embedder (sc_session_get_runner (self)), folder);
  if (self->history != NULL && self->has_model != had_model)
    sc_session_rewrite (self, follow_model, self);
  sc_worker_refresh (self->worker);
  g_signal_emit (self, signals[STATUS_CHANGED], 0);
}

void
sc_session_open (ScSession *self, ScDocument *document)
{
  sc_session_resume (self, sc_history_new (document));
}

const ScHistory *
sc_session_get_history (ScSession *self)
{
  return self->history;
}

const char *
sc_session_get_last_class (ScSession *self)
{
  return self->last_class;
}

void
sc_session_resume (ScSession *self, ScHistory *history)
{
  g_clear_pointer (&self->history, sc_history_free);
  self->history = history;
  self->gesture = GESTURE_NONE;
  self->drawing = FALSE;
  g_signal_emit (self, signals[OPENED], 0);
  submit (self);
}

static void
commit (ScSession *self, ScDocument *edited)
{
  if (self->gesture == GESTURE_EDITING)
    sc_history_amend (self->history, edited);
  else
    sc_history_push (self->history, edited);
  if (self->gesture == GESTURE_BEGUN)
    self->gesture = GESTURE_EDITING;
  submit (self);
}

static void
drop_gesture (ScSession *self)
{
  self->gesture = GESTURE_NONE;
  self->drawing = FALSE;
}

void
sc_session_edit (ScSession *self, ScDocument *edited)
{
  g_return_if_fail (self->history != NULL);

  if (self->drawing)
    drop_gesture (self);
  commit (self, edited);
}

void
sc_session_edit_or_refuse (ScSession *self, ScDocument *edited, const GError *error)
{
  if (error != NULL)
    g_signal_emit (self, signals[REFUSED], 0, error->message);
  else
    sc_session_edit (self, edited);
}

void
sc_session_amend (ScSession *self, ScDocument *amended)
{
  /* A stroke stays on its page. */
  if (amended->image != sc_session_get_document (self)->image)
    drop_gesture (self);
  sc_history_replace (self->history, amended);
  submit (self);
}

void
sc_session_select (ScSession *self, int id)
{
  const ScDocument *document = sc_session_get_document (self);

  g_return_if_fail (id == 0 || sc_document_find_object (document, id) != NULL);

  if (id == document->selected)
    return;

  g_autoptr (ScDocument) selecting = sc_document_copy_selecting (document, id);
  drop_gesture (self);
  sc_session_amend (self, selecting);
}

void
sc_session_set_param (ScSession *self, ScParam param, double value)
{
  g_return_if_fail (self->history != NULL);

  const ScDocument *document = sc_session_get_document (self);
  if (sc_document_get_param (document, param) == value)
    return;

  g_autoptr (ScDocument) edited = sc_document_copy (document);
  g_autoptr (GError) error = NULL;
  if (sc_param_is_per_object (param))
    sc_object_check_unlocked (sc_document_get_selected (document), &error);
  sc_document_set_param (edited, param, value);
  if (param == SC_PARAM_FIND)
    (value != 0 ? sc_search_begin : sc_search_end) (edited);
  if (sc_param_spec (param)->role == SC_ROLE_LAMBDA)
    {
      ScParams resolved = resolve_params (self, edited);

      sc_params_limit_timesteps (&edited->params, &resolved);
    }
  sc_session_edit_or_refuse (self, edited, error);
}

/* Marks that could not be seen would only confuse, so this also shows them. */
static ScPrompts *
edit_selected (ScDocument *edited, GError **error)
{
  ScObject *object = sc_document_edit_selected (edited, error);

  if (object == NULL || !sc_object_check_unlocked (object, error))
    return NULL;
  object->hidden = FALSE;
  edited->params.value[SC_PARAM_CUT] = TRUE;
  return sc_object_edit_prompts (object);
}

static ScPrompts *
edit_prompts (ScDocument *edited, GError **error)
{
  return sc_document_is_counting (edited) && edited->selected == 0
             ? sc_search_edit_examples (edited)
             : edit_selected (edited, error);
}

void
sc_session_set_box (ScSession *self, ScRect box)
{
  const ScDocument *document = sc_session_get_document (self);
  const ScObject *selected = sc_document_get_selected (document);

  box = sc_rect_intersect (box, sc_document_bounds (document));
  if (sc_rect_equal (box, selected != NULL ? selected->prompts->box : (ScRect){ 0 }))
    return;

  g_autoptr (ScDocument) edited = sc_document_copy (document);
  g_autoptr (GError) error = NULL;
  ScPrompts *prompts = edit_selected (edited, &error);
  if (prompts != NULL)
    prompts->box = box;
  sc_session_edit_or_refuse (self, edited, error);
}

/* Returns NULL after a refusal. */
static ScDocument *
add_stroke (ScSession *self, ScSeed label, ScDab dab)
{
  g_autoptr (ScDocument) edited = sc_document_copy (sc_session_get_document (self));
  g_autoptr (GError) error = NULL;
  ScPrompts *prompts = edit_prompts (edited, &error);

  if (error != NULL)
    {
      g_signal_emit (self, signals[REFUSED], 0, error->message);
      return NULL;
    }
  sc_prompts_add_stroke (prompts, label, &dab, 1);
  return g_steal_pointer (&edited);
}

void
sc_session_add_dab (ScSession *self, ScSeed label, ScDab dab)
{
  g_autoptr (ScDocument) edited = add_stroke (self, label, dab);

  if (edited != NULL)
    sc_session_edit (self, edited);
}

void
sc_session_clear_edge_marks (ScSession *self)
{
  g_autoptr (ScDocument) edited = sc_document_copy (sc_session_get_document (self));

  sc_document_take_edge_marks (edited, NULL);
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

  drop_gesture (self);
  if (was_drawing)
    submit (self);
}

static void
begin_drawing (ScSession *self, ScDocument *edited, gboolean on_edge)
{
  sc_session_begin_gesture (self);
  self->drawing = TRUE;
  self->on_edge = on_edge;
  commit (self, edited);
}

void
sc_session_begin_stroke (ScSession *self, ScSeed label, ScDab dab)
{
  g_return_if_fail (self->history != NULL);

  g_autoptr (ScDocument) edited = add_stroke (self, label, dab);
  if (edited != NULL)
    begin_drawing (self, edited, FALSE);
}

void
sc_session_begin_edge_stroke (ScSession *self, ScSeed label, ScDab dab)
{
  const ScDocument *document = sc_session_get_document (self);

  if (!sc_document_asks_for_cut (document))
    {
      g_signal_emit (self, signals[REFUSED], 0,
                     sc_document_has_marks (document) ? _ ("Switch Cut Out on first")
                                                      : _ ("Select an object first"));
      return;
    }
  if (label == SC_SEED_NONE && document->edge_marks == NULL)
    return;

  g_autoptr (ScDocument) edited = sc_document_copy (document);
  sc_prompts_add_stroke (sc_document_edit_edge_marks (edited), label, &dab, 1);
  begin_drawing (self, edited, TRUE);
}

void
sc_session_extend_stroke (ScSession *self, ScDab dab)
{
  /* An undo or another edit may have ended the stroke under the pointer. */
  if (!self->drawing)
    return;

  const ScDocument *document = sc_session_get_document (self);
  const ScStroke *stroke =
      (self->on_edge ? document->edge_marks : sc_document_get_brushed (document))->strokes;
  if (memcmp (&dab, &stroke->dabs[stroke->n_dabs - 1], sizeof dab) == 0)
    return;

  g_autoptr (ScDocument) edited = sc_document_copy (document);
  sc_prompts_take_strokes (self->on_edge ? sc_document_edit_edge_marks (edited)
                                         : edit_prompts (edited, NULL),
                           sc_stroke_extend (stroke, dab));
  commit (self, edited);
}

gboolean
sc_session_is_drawing (ScSession *self)
{
  return self->drawing;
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

  drop_gesture (self);
  sc_history_move (self->history, steps);
  submit (self);
}
