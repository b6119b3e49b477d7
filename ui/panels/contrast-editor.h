/* The canvas's contrast, over a histogram of the image. It is a way of looking, like the zoom, and
 * no part of the document. */
#pragma once

#include "ui/canvas/canvas.h"

#define SC_TYPE_CONTRAST_EDITOR (sc_contrast_editor_get_type ())
G_DECLARE_FINAL_TYPE (ScContrastEditor, sc_contrast_editor, SC, CONTRAST_EDITOR, GtkBox)

GtkWidget *sc_contrast_editor_new (ScSession *session, ScCanvas *canvas);
