/* The user's named presets, in one key file that the window and the command line share. */
#pragma once

#include "app/document/preset.h"

/* Messages name the file. Without one there are no presets. */
GStrv sc_presets_list (GError **error);
gboolean sc_presets_load (const char *name, ScPreset *preset, GError **error);
/* Replaces one of that name, or for a `preset` of NULL removes it. */
gboolean sc_presets_save (const char *name, const ScPreset *preset, GError **error);

/* One preset as text, for other stores. */
char *sc_preset_to_text (const ScPreset *preset);
gboolean sc_preset_from_text (const char *text, ScPreset *preset);
