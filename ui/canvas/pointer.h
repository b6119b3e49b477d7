/* Mouse, pen, touchpad and touch screen on the canvas. */

#pragma once

#include "ui/canvas/state.h"

void sc_pointer_attach (ScCanvasState *state);
