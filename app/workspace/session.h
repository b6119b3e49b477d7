/* An open document with its undo history, and the threads that keep its picture current. It
 * lives on the main thread.
 *
 * Signals:
 *   opened            another image has replaced the last one
 *   document-changed  after an edit, an undo or an opening
 *   status-changed    see sc_session_get_status()
 *   frame-ready       see sc_renderer_take_frame()
 *   refused (text)    an edit was not made, for this reason */
#pragma once

#include <gio/gio.h>

#include "app/chain/worker.h"
#include "app/document/history.h"

#define SC_TYPE_SESSION (sc_session_get_type ())
G_DECLARE_FINAL_TYPE (ScSession, sc_session, SC, SESSION, GObject)

ScSession *sc_session_new (ScDeviceChoice choice);
ScRenderer *sc_session_get_renderer (ScSession *self);
ScRunner *sc_session_get_runner (ScSession *self);
const ScWorkerStatus *sc_session_get_status (ScSession *self);
void sc_session_choose_device (ScSession *self, ScDeviceChoice choice);

/* Looks for the model anew. `folder` is as in app/model/store.h. Until then a session has none. */
void sc_session_use_model (ScSession *self, const char *folder);
gboolean sc_session_has_model (ScSession *self);

/* Starts a new history. */
void sc_session_open (ScSession *self, ScDocument *document);
/* Takes over one. */
void sc_session_resume (ScSession *self, ScHistory *history);
/* NULL until something is opened; the functions below need a document. */
ScDocument *sc_session_get_document (ScSession *self);

const ScHistory *sc_session_get_history (ScSession *self);
/* See sc_history_rewrite(). */
void sc_session_rewrite (ScSession *self, ScRewrite rewrite, gconstpointer data);
/* Of the object that was selected last, in any image. May be NULL. */
const char *sc_session_get_last_class (ScSession *self);

/* The latest result, if that is of the open image. */
const ScResult *sc_session_get_result (ScSession *self);

/* The document's settings and the selected object's, with the numbers that the automatic ones stand
 * for. */
ScParams sc_session_resolve_params (ScSession *self);

/* Each edit is an undo step, except that all edits of one gesture share a step. Any other edit ends
 * a stroke. */
void sc_session_edit (ScSession *self, ScDocument *edited);
/* Makes the edit, unless there is an `error` to emit as "refused". */
void sc_session_edit_or_refuse (ScSession *self, ScDocument *edited, const GError *error);
void sc_session_set_param (ScSession *self, ScParam param, double value);
/* Replaces the current step, and keeps what can be redone. It is for what follows from that step.
 */
void sc_session_amend (ScSession *self, ScDocument *amended);
/* This is no step, and no change to save. An `id` of 0 selects nothing. */
void sc_session_select (ScSession *self, int id);

/* The box and the strokes are the selected object's, which is added if there is none. While
 * counting, strokes without a selection are examples. */

/* The box is clipped to the image, and an empty one is none. */
void sc_session_set_box (ScSession *self, ScRect box);
/* A whole stroke of one dab. */
void sc_session_add_dab (ScSession *self, ScSeed label, ScDab dab);

void sc_session_clear_edge_marks (ScSession *self);

/* Sets the colours that the palette starts with. */
void sc_session_lock_colors (ScSession *self, const ScColor *colors, int count);
void sc_session_begin_gesture (ScSession *self);
void sc_session_end_gesture (ScSession *self);

/* A stroke is a gesture, and ends with sc_session_end_gesture(). */
void sc_session_begin_stroke (ScSession *self, ScSeed label, ScDab dab);
/* One of the edge marks. It is refused without a cut. */
void sc_session_begin_edge_stroke (ScSession *self, ScSeed label, ScDab dab);
void sc_session_extend_stroke (ScSession *self, ScDab dab);
gboolean sc_session_is_drawing (ScSession *self);

/* `steps` is negative for undo. */
gboolean sc_session_can_travel (ScSession *self, int steps);
void sc_session_travel (ScSession *self, int steps);
