/* The channel curves, above the colour bins as bars in their own colours, with titles and axes.
 *
 * Accessible role: each plot is an image, named by its title and described by its peaks. */
#pragma once

#include <gtk/gtk.h>

#include "app/chain/result.h"

#define SC_TYPE_HISTOGRAM_PLOT (sc_histogram_plot_get_type ())
G_DECLARE_FINAL_TYPE (ScHistogramPlot, sc_histogram_plot, SC, HISTOGRAM_PLOT, GtkBox)

void sc_histogram_plot_show (ScHistogramPlot *self, const ScColorCounts *counts);
