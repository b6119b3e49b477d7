/* Lays the display on the screen's own pixels, so that GTK does not resample its frames. */

#pragma once

#include <gtk/gtk.h>

typedef struct
{
  int width, height; /* in device pixels */
  double scale;
} ScPixelGrid;

/* Has the widget allocated anew whenever its surface's scale changes. */
void sc_pixel_grid_follow_scale (GtkWidget *widget);

/* Allocates `child` to cover its parent, which has that size. A GL area draws at the next whole
 * scale, so at a fractional one the child is made smaller and then magnified. */
ScPixelGrid sc_pixel_grid_allocate (GtkWidget *child, int width, int height);
