/* The model, its folder and its cache. */

#pragma once

#include <adwaita.h>

#define SC_TYPE_PREFERENCES_DIALOG (sc_preferences_dialog_get_type ())
G_DECLARE_FINAL_TYPE (ScPreferencesDialog, sc_preferences_dialog, SC, PREFERENCES_DIALOG,
                      AdwPreferencesWindow)

void sc_preferences_dialog_present (GtkWindow *parent);
