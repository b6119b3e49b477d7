/* A document's background and export settings, as a plain value that other documents can take. */
#pragma once

#include "app/document/document.h"

typedef struct
{
  ScParams params; /* those of other stages have their defaults */
  ScBackground background;
} ScPreset;

gboolean sc_preset_holds (ScParam param);

ScPreset sc_preset_default (void);
ScPreset sc_preset_of (const ScDocument *document);
gboolean sc_preset_equal (const ScPreset *one, const ScPreset *other);
/* Takes one of the two stages from `other`. */
void sc_preset_adopt_stage (ScPreset *preset, const ScPreset *other, ScStage stage);
/* For a document that is not shared yet. */
void sc_preset_apply (const ScPreset *preset, ScDocument *document);

/* Transparent while the background is switched off. */
ScBackgroundKind sc_preset_get_background (const ScPreset *preset);
gboolean sc_preset_has_shadow (const ScPreset *preset);
/* Whether nothing or one color is all that lies behind the cut-out. */
gboolean sc_preset_is_flat (const ScPreset *preset);
/* Whether the frame may have room beside the picture. */
gboolean sc_preset_may_pad (const ScPreset *preset);
/* The file that the background shows, or NULL. */
const char *sc_preset_get_picture (const ScPreset *preset);
/* A quality holds for the format that it was chosen with. */
int sc_preset_get_quality (const ScPreset *preset, ScFormat format);
void sc_preset_set_format (ScPreset *preset, ScFormat format);
/* Switches the background on if either needs it, and else off. */
void sc_preset_set_background (ScPreset *preset, ScBackgroundKind kind, gboolean shadow);
