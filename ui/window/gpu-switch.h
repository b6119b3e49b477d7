/* The action win.use-gpu. It is ticked only while a GPU computes, and insensitive without one. */

#pragma once

#include <gtk/gtk.h>

#include "app/workspace/session.h"

/* `choice` is what the session began with. `reason` comes to say why the CPU stands in. */
GAction *sc_gpu_switch_new (ScSession *session, ScDeviceChoice choice, GtkLabel *reason);
