#pragma once

#include <gtk/gtk.h>

/* Where a point of the widget lies on its window's surface, in logical pixels. */
static inline gboolean
sc_widget_locate (GtkWidget *widget, float x, float y, graphene_point_t *on_surface)
{
  GtkNative *native = gtk_widget_get_native (widget);
  double shadow_x = 0, shadow_y = 0;

  if (!gtk_widget_compute_point (widget, GTK_WIDGET (native), &GRAPHENE_POINT_INIT (x, y),
                                 on_surface))
    return FALSE;
  gtk_native_get_surface_transform (native, &shadow_x, &shadow_y);
  on_surface->x += (float) shadow_x;
  on_surface->y += (float) shadow_y;
  return TRUE;
}
