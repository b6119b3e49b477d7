/* A palette as an image of its colors. */
#pragma once

#include "app/formats/palette/entries.h"

/* Takes each color once, in reading order, and leaves out transparent pixels. */
gboolean sc_read_strip (GBytes *contents, ScEntries *entries, GError **error);
/* A PNG of one pixel a color. */
GBytes *sc_write_strip (const ScEntries *entries, GError **error);
