/* Palettes as text: GIMP's, JASC's, Paint.NET's, and lists of colors. */
#pragma once

#include "app/formats/palette/entries.h"

/* The message names the line. */
gboolean sc_read_palette_text (GBytes *contents, ScEntries *entries, GError **error);

GBytes *sc_write_gpl (const ScEntries *entries);
GBytes *sc_write_jasc (const ScEntries *entries);
GBytes *sc_write_hex_list (const ScEntries *entries);
