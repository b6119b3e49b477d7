/* The window's content while an image is open: canvas, toolbars, filmstrip, status line and
 * sidebar. */
#pragma once

#include "app/workspace/workspace.h"
#include "ui/canvas/canvas.h"
#include "ui/objects/objects-panel.h"
#include "ui/window/message-bar.h"

#define SC_TYPE_EDITOR (sc_editor_get_type ())
G_DECLARE_FINAL_TYPE (ScEditor, sc_editor, SC, EDITOR, GtkBox)

/* The workspace outlives the editor. */
void sc_editor_set_workspace (ScEditor *self, ScWorkspace *workspace);
/* Moves the window's messages under the picture, and gives them hints from then on. */
void sc_editor_adopt_messages (ScEditor *self, ScMessageBar *messages);
/* A narrow editor has its sidebar under the picture. */
void sc_editor_fit (ScEditor *self, int width, gboolean narrow);

ScCanvas *sc_editor_get_canvas (ScEditor *self);
ScObjectsPanel *sc_editor_get_objects (ScEditor *self);
GtkWidget *sc_editor_get_table (ScEditor *self);
/* It is folded away by hiding it, which is remembered. */
GtkWidget *sc_editor_get_sidebar (ScEditor *self);
