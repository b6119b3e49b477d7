#pragma once

#include <gtk/gtk.h>

#include "gpu/noise/profile.h"

/* The noise's deviation against brightness, in the font and the color of `widget`. */
void sc_noise_plot (GtkWidget *widget, cairo_t *cr, const ScNoiseProfile *noise, int width,
                    int height);
