/* The window's content while an image is open: canvas, toolbars, status line and sidebar. */
#pragma once

#include "ui/canvas/canvas.h"
#include "ui/objects/objects-panel.h"

#define SC_TYPE_EDITOR (sc_editor_get_type ())
G_DECLARE_FINAL_TYPE (ScEditor, sc_editor, SC, EDITOR, GtkBox)

/* The session outlives the editor. */
void sc_editor_set_session (ScEditor *self, ScSession *session);
ScCanvas *sc_editor_get_canvas (ScEditor *self);
ScObjectsPanel *sc_editor_get_objects (ScEditor *self);
