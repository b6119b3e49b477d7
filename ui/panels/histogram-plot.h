#pragma once

#include <cairo.h>

#include "app/chain/result.h"

/* The channel curves, above the colour bins as bars in their own colours. */
void sc_histogram_plot (cairo_t *cr, const ScColorCounts *counts, int width, int height);
