#pragma once

#include "app/model/installer.h"

/* The user's settings, or NULL if their schema is not installed. The caller does not own them. */
GSettings *sc_preferences (void);

/* Puts a file first among the recent ones. */
void sc_preferences_add_recent (const char *path);
/* The one that all windows share. It follows the key "model-folder". */
ScInstaller *sc_preferences_get_installer (void);
