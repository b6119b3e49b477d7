/* Palettes as GIMP's .gpl, or as lists of hex colours. */

#pragma once

#include "gpu/palette/palette.h"

#define SC_MAX_PALETTE_BYTES (1 << 20)

/* Reads six hex digits, or three, with or without a #. */
gboolean sc_color_parse (const char *text, ScColor *color);
char *sc_color_format (ScColor color);

/* Returns 1 to SC_MAX_COLORS of ScColor. The contents decide the format. */
GBytes *sc_palette_parse (GBytes *contents, GError **error);

/* The message names the file. */
GBytes *sc_palette_load (const char *path, GError **error);
GBytes *sc_palette_encode (const ScColor *colors, int count, gboolean for_gimp);
