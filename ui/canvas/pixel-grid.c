#include "ui/canvas/pixel-grid.h"

#include <math.h>

#include "ui/locate.h"

static GdkSurface *
get_surface (GtkWidget *widget)
{
  return gtk_native_get_surface (gtk_widget_get_native (widget));
}

static double
get_scale (GtkWidget *widget)
{
#if GTK_CHECK_VERSION(4, 12, 0)
  if (get_surface (widget) != NULL)
    return gdk_surface_get_scale (get_surface (widget));
#endif
  return gtk_widget_get_scale_factor (widget);
}

static void
on_realize (GtkWidget *widget)
{
  g_signal_connect_object (get_surface (widget),
                           GTK_CHECK_VERSION (4, 12, 0) ? "notify::scale" : "notify::scale-factor",
                           G_CALLBACK (gtk_widget_queue_allocate), widget, G_CONNECT_SWAPPED);
}

void
sc_pixel_grid_follow_scale (GtkWidget *widget)
{
  g_signal_connect (widget, "realize", G_CALLBACK (on_realize), NULL);
}

static float
distance_to_grid (double position, double scale)
{
  return (float) (round (position * scale) / scale - position);
}

ScPixelGrid
sc_pixel_grid_allocate (GtkWidget *child, int width, int height)
{
  double scale = get_scale (child);
  int whole_scale = gtk_widget_get_scale_factor (child), minimum = 0;
  ScPixelGrid grid = { (int) ceil (width * scale), (int) ceil (height * scale), scale };
  float magnification = (float) (whole_scale / scale);
  graphene_point_t corner = { 0 };

  sc_widget_locate (gtk_widget_get_parent (child), 0, 0, &corner);
  corner =
      GRAPHENE_POINT_INIT (distance_to_grid (corner.x, scale), distance_to_grid (corner.y, scale));
  gtk_widget_measure (child, GTK_ORIENTATION_HORIZONTAL, -1, &minimum, NULL, NULL, NULL);
  gtk_widget_allocate (
      child, (grid.width + whole_scale - 1) / whole_scale,
      (grid.height + whole_scale - 1) / whole_scale, -1,
      gsk_transform_scale (gsk_transform_translate (NULL, &corner), magnification, magnification));
  return grid;
}
