/* The line under the canvas: draft or final, time, device, and pointed pixel.
 *
 * CSS node: statusline. */
#pragma once

#include "ui/canvas/canvas.h"

#define SC_TYPE_STATUS_LINE (sc_status_line_get_type ())
G_DECLARE_FINAL_TYPE (ScStatusLine, sc_status_line, SC, STATUS_LINE, GtkBox)

void sc_status_line_update (ScStatusLine *self, ScSession *session, ScCanvas *canvas);
char *sc_status_describe_device (const ScWorkerStatus *status);
void sc_status_line_set_narrow (ScStatusLine *self, gboolean narrow);
