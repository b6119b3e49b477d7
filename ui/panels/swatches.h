/* A palette as a grid of colours, each with its share of the image. One widget draws them all, so
 * that 256 of them can follow a slider.
 *
 * It emits "pointed" with an entry counted from 1, or 0, as the pointer or the keyboard moves over
 * them; "selected" when the selection has changed; "picked" for a click; and "activated" for a
 * double click or Enter.
 *
 * CSS node: swatches. Accessible role: button, named after the selected colour. */

#pragma once

#include <gtk/gtk.h>

#include "app/chain/result.h"

#define SC_TYPE_SWATCHES (sc_swatches_get_type ())
G_DECLARE_FINAL_TYPE (ScSwatches, sc_swatches, SC, SWATCHES, GtkWidget)

void sc_swatches_show (ScSwatches *self, const ScResult *result);
const ScPalette *sc_swatches_get_palette (ScSwatches *self);
int sc_swatches_get_selected (ScSwatches *self);
void sc_swatches_select (ScSwatches *self, int entry);

/* Its hex code and its share. */
char *sc_swatches_describe (ScSwatches *self, int entry);
