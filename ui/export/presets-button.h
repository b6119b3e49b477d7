/* A menu of the saved presets, which also saves and deletes them.
 *
 * It emits "chosen" with a pointer to an ScPreset. */
#pragma once

#include <adwaita.h>

#include "app/document/preset.h"

#define SC_TYPE_PRESETS_BUTTON (sc_presets_button_get_type ())
G_DECLARE_FINAL_TYPE (ScPresetsButton, sc_presets_button, SC, PRESETS_BUTTON, AdwBin)

/* The settings that would be saved. The button bears the name of a preset that equals them. */
void sc_presets_button_show (ScPresetsButton *self, const ScPreset *preset);
