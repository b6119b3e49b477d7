/* An open document with its undo history, and the threads that keep its picture current. This is
 * all that the widgets talk to, and it lives on the main thread.
 *
 * Signals, all without arguments:
 *   opened            another image has replaced the last one
 *   document-changed  after an edit, an undo or an opening
 *   status-changed    see sc_session_get_status()
 *   frame-ready       see sc_renderer_take_frame() */
#pragma once

#include "app/chain/worker.h"
#include "app/export/export.h"

#define SC_TYPE_SESSION (sc_session_get_type ())
G_DECLARE_FINAL_TYPE (ScSession, sc_session, SC, SESSION, GObject)

ScSession *sc_session_new (ScDeviceChoice choice);
ScRenderer *sc_session_get_renderer (ScSession *self);
const ScWorkerStatus *sc_session_get_status (ScSession *self);
void sc_session_choose_device (ScSession *self, ScDeviceChoice choice);

/* Starts a new history. */
void sc_session_open (ScSession *self, ScDocument *document);
/* NULL until something is opened; the functions below need a document. */
ScDocument *sc_session_get_document (ScSession *self);

/* The latest result, if that is of the open image. */
const ScResult *sc_session_get_result (ScSession *self);

/* The document's settings, with the numbers that the automatic ones stand for. */
ScParams sc_session_resolve_params (ScSession *self);

/* Each edit is an undo step, except that all edits of one gesture share a step. */
void sc_session_edit (ScSession *self, ScDocument *edited);
void sc_session_set_param (ScSession *self, ScParam param, double value);
/* The box is clipped to the image, and an empty one is none. */
void sc_session_set_box (ScSession *self, ScRect box);

/* Sets the colours that the palette starts with. */
void sc_session_lock_colors (ScSession *self, const ScColor *colors, int count);
void sc_session_begin_gesture (ScSession *self);
void sc_session_end_gesture (ScSession *self);

/* A stroke is a gesture, and ends with sc_session_end_gesture(). */
void sc_session_begin_stroke (ScSession *self, ScSeed label, ScDab dab);
void sc_session_extend_stroke (ScSession *self, ScDab dab);

/* `steps` is negative for undo. */
gboolean sc_session_can_travel (ScSession *self, int steps);
void sc_session_travel (ScSession *self, int steps);

/* Waits for the current document's settled result, encodes it, and writes it if there is a path. */
void sc_session_export_async (ScSession *self, const ScExportSpec *spec, const char *path,
                              GCancellable *cancellable, GAsyncReadyCallback callback,
                              gpointer data);
GBytes *sc_session_export_finish (ScSession *self, GAsyncResult *result, GError **error);
