/* Shows the renderer's frames by the best route that works: CUDA-GL interop, a copy through host
 * memory into a GL texture, or a memory texture where there is no GL. */
#pragma once

#include <gtk/gtk.h>

#include "app/workspace/session.h"

typedef enum
{
  SC_ROUTE_NONE, /* nothing has been shown yet */
  SC_ROUTE_INTEROP,
  SC_ROUTE_HOST_COPY,
  SC_ROUTE_NO_GL,
} ScRoute;

#define SC_TYPE_DISPLAY (sc_display_get_type ())
G_DECLARE_FINAL_TYPE (ScDisplay, sc_display, SC, DISPLAY, GtkWidget)

/* Emits "shown" after each frame. SEEDCUT_NO_INTEROP=1 forces the host copy. */
ScDisplay *sc_display_new (ScSession *session);

ScRoute sc_display_get_route (ScDisplay *self);
/* May be NULL. */
const ScFrame *sc_display_get_frame (ScDisplay *self);
