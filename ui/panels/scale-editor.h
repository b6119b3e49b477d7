/* The size of a pixel: the file's, or typed, or from a line along a scale bar. */
#pragma once

#include "ui/canvas/canvas.h"

#define SC_TYPE_SCALE_EDITOR (sc_scale_editor_get_type ())
G_DECLARE_FINAL_TYPE (ScScaleEditor, sc_scale_editor, SC, SCALE_EDITOR, GtkBox)

GtkWidget *sc_scale_editor_new (ScSession *session, ScCanvas *canvas);
