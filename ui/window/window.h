#pragma once

#include <adwaita.h>

#include "gpu/devices/devices.h"

#define SC_TYPE_WINDOW (sc_window_get_type ())
G_DECLARE_FINAL_TYPE (ScWindow, sc_window, SC, WINDOW, AdwApplicationWindow)

ScWindow *sc_window_new (GtkApplication *application, ScDeviceChoice choice);
/* A file that cannot be read gives a message, and the open document stays. */
void sc_window_open_file (ScWindow *self, GFile *file);
