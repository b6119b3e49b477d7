/* The image under the brush. It owns the camera and the view settings, and turns pointer input
 * into edits of the session.
 *
 * Properties: "tool", "view", "backdrop" and "compare" (strings, for actions), "brush-size" (in
 * image pixels), "highlight" (a palette entry counted from 1, or 0) and the read-only "zoom". It
 * emits "changed" when the pointer or the frame has, and "ruled" with the length in image pixels
 * of a line that the ruler has drawn.
 *
 * CSS node: canvas. Accessible role: img. */
#pragma once

#include "app/workspace/tool.h"
#include "ui/canvas/display.h"

#define SC_TYPE_CANVAS (sc_canvas_get_type ())
G_DECLARE_FINAL_TYPE (ScCanvas, sc_canvas, SC, CANVAS, GtkWidget)

void sc_canvas_set_session (ScCanvas *self, ScSession *session);

/* These zoom about the pointer if it is on the canvas, and else about the centre. */
void sc_canvas_zoom_to (ScCanvas *self, double zoom);
void sc_canvas_zoom_by (ScCanvas *self, double factor);
void sc_canvas_zoom_to_fit (ScCanvas *self);

/* Pans to that point of the image, unless it is on show. */
void sc_canvas_reveal (ScCanvas *self, double x, double y);
void sc_canvas_set_contrast (ScCanvas *self, const ScContrast *contrast);

/* Positive steps enlarge the brush. */
void sc_canvas_step_brush_size (ScCanvas *self, int steps);

ScToolKind sc_canvas_get_tool (ScCanvas *self);
ScRoute sc_canvas_get_route (ScCanvas *self);
/* Returns FALSE unless the pointer is on the image. */
gboolean sc_canvas_get_pointed_pixel (ScCanvas *self, int *x, int *y);
