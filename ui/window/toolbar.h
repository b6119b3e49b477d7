/* The tools, the brush's size and the views, above the picture. */

#pragma once

#include "ui/canvas/canvas.h"

#define SC_TYPE_TOOLBAR (sc_toolbar_get_type ())
G_DECLARE_FINAL_TYPE (ScToolbar, sc_toolbar, SC, TOOLBAR, GtkGrid)

void sc_toolbar_set_canvas (ScToolbar *self, ScCanvas *canvas);
/* Gives the views a row of their own if `width` is too little for one row. */
void sc_toolbar_fit (ScToolbar *self, int width);
