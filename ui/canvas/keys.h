/* Keys that are held, and drawing without a pointer: Enter puts the tool down at the middle of the
 * canvas, the arrows move the image under it, and Enter lifts it again. */

#pragma once

#include "ui/canvas/state.h"

/* For the canvas's window, since held keys must work wherever the focus is. */
GtkEventController *sc_keys_new_controller (ScCanvasState *state);

/* A key that is let go in another window sends nothing to this one. */
void sc_keys_release_all (ScCanvasState *state);
