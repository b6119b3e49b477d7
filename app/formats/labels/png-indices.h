/* libvips only gives an indexed PNG's colours, but in a label file the indices are what counts. */
#pragma once

#include <glib.h>

/* Returns a byte a pixel, or NULL unless `contents` is a sound indexed PNG of this size. */
guint8 *sc_png_read_indices (GBytes *contents, int width, int height);
