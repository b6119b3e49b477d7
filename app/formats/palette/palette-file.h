/* Palette files. docs/files.md lists the formats. */

#pragma once

#include "app/formats/palette/entries.h"

#define SC_MAX_PALETTE_BYTES (1 << 20)

typedef enum
{
  SC_PALETTE_GPL,
  SC_PALETTE_HEX,
  SC_PALETTE_JASC,
  SC_PALETTE_ACO,
  SC_PALETTE_ASE,
  SC_PALETTE_PNG,
  SC_N_PALETTE_FORMATS,
} ScPaletteFormat;

const char *sc_palette_extension (ScPaletteFormat format);
/* `name` is a file name or a bare extension. Any other name without a dot is for a hex list. */
gboolean sc_palette_format_from_name (const char *name, ScPaletteFormat *format, GError **error);

/* Returns 1 to SC_MAX_COLORS of ScColor. The contents decide the format. */
GBytes *sc_palette_parse (GBytes *contents, GError **error);

/* The message names the file. */
GBytes *sc_palette_load (const char *path, GError **error);
GBytes *sc_palette_encode (const ScColor *colors, int count, ScPaletteFormat format,
                           GError **error);
