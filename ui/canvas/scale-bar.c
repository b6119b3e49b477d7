#include "ui/canvas/scale-bar.h"

#define LONGEST 150
#define THICKNESS 3
#define MARGIN 6

static double
round_down (double length)
{
  double decade = pow (10, floor (log10 (length)));

  return decade * (length >= 5 * decade ? 5 : length >= 2 * decade ? 2 : 1);
}

void
sc_scale_bar_snapshot (GtkWidget *widget, GtkSnapshot *snapshot, const ScScale *scale, double zoom)
{
  static const GdkRGBA white = { 1, 1, 1, 1 }, shade = { 0, 0, 0, 0.6f };

  if (scale->size[0] == 0)
    return;

  double length = round_down (LONGEST * scale->size[0] / zoom);
  g_autofree char *text = g_strdup_printf ("%g %s", length, sc_scale_show_unit (scale));
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, text);
  int bar = (int) lround (length * zoom / scale->size[0]), width, height;

  pango_layout_get_pixel_size (layout, &width, &height);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot,
                          &GRAPHENE_POINT_INIT (2 * MARGIN, gtk_widget_get_height (widget)
                                                                - 2 * MARGIN - THICKNESS - height));
  gtk_snapshot_append_color (snapshot, &shade,
                             &GRAPHENE_RECT_INIT (-MARGIN, -2, MAX (bar, width) + 2 * MARGIN,
                                                  height + THICKNESS + MARGIN + 2));
  gtk_snapshot_append_layout (snapshot, layout, &white);
  gtk_snapshot_append_color (snapshot, &white, &GRAPHENE_RECT_INIT (0, height, bar, THICKNESS));
  gtk_snapshot_restore (snapshot);
}
