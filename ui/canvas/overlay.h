/* What must follow the pointer without waiting for a frame. */

#pragma once

#include "ui/canvas/state.h"

/* `frame` is the one on show, or NULL. */
void sc_overlay_snapshot (const ScCanvasState *state, const ScFrame *frame, GtkSnapshot *snapshot);
