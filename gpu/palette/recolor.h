/* From a palette's fitted entries to its inks. */
#pragma once

#include "gpu/palette/palette.h"

/* The entry that a recoloring from `color` applies to, or -1 if there are none. */
int sc_fitted_find_nearest (const ScFitted *fitted, ScColor color);

/* Makes the inks anew from pairs of an old and a new color. Of several recolorings of one entry the
 * nearest counts, and then the last, so that fewer entries leave some idle. Entries that end with a
 * recoloring's color are one ink. */
void sc_palette_recolor (ScPalette *palette, const ScColor (*recolorings)[2], int count);

/* Whether `color` is `target`, or has it as its hex code. */
gboolean sc_color_stands_for (ScColor color, ScColor target);
