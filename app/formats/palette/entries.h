/* The colors of a palette file. */
#pragma once

#include "gpu/palette/palette.h"

typedef struct
{
  int count;
  ScColor colors[SC_MAX_COLORS];
} ScEntries;

/* Rounds to whole levels. Fails if there is no room. */
gboolean sc_entries_add (ScEntries *entries, ScColor color, GError **error);

/* Reads six hex digits, or three, with or without a #. */
gboolean sc_color_parse (const char *text, ScColor *color);
char *sc_color_format (ScColor color);
