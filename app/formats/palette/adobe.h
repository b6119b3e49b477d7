/* Photoshop's swatches (.aco) and Adobe Swatch Exchange (.ase). CMYK and Lab become sRGB. */
#pragma once

#include "app/formats/palette/entries.h"

gboolean sc_is_aco (GBytes *contents);
gboolean sc_is_ase (GBytes *contents);

gboolean sc_read_aco (GBytes *contents, ScEntries *entries, GError **error);
gboolean sc_read_ase (GBytes *contents, ScEntries *entries, GError **error);

GBytes *sc_write_aco (const ScEntries *entries);
GBytes *sc_write_ase (const ScEntries *entries);
