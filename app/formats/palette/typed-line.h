/* One line of a list of colors, as people type and paste them. */
#pragma once

#include "app/formats/palette/entries.h"

/* Adds the line's colors, and fails rather than guess. `line` has no space at either end. With
 * `alpha_first`, eight bare hex digits are AARRGGBB whatever their alpha. */
gboolean sc_read_typed_line (const char *line, gboolean alpha_first, ScEntries *entries,
                             GError **error);
