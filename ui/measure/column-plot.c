#include "ui/measure/column-plot.h"

#define FEWEST_BARS 5
#define MOST_BARS 40

typedef struct
{
  double low, high;
  int n_bars, highest;
  int counts[MOST_BARS];
} Bars;

static Bars
count_bars (const ScTable *table, int column)
{
  Bars bars = { INFINITY, -INFINITY,
                CLAMP ((int) (2 * sqrt (table->n_rows)), FEWEST_BARS, MOST_BARS) };

  for (int row = 0; row < table->n_rows; row++)
    {
      bars.low = fmin (bars.low, table->rows[row].values[column]);
      bars.high = fmax (bars.high, table->rows[row].values[column]);
    }
  for (int row = 0; row < table->n_rows; row++)
    {
      double value = table->rows[row].values[column];
      double share = bars.high > bars.low ? (value - bars.low) / (bars.high - bars.low) : 0.5;

      if (isnan (value))
        continue;

      int count = ++bars.counts[MIN ((int) (share * bars.n_bars), bars.n_bars - 1)];
      bars.highest = MAX (bars.highest, count);
    }
  return bars;
}

/* Takes over `text`. `across` says which point of it goes to `x`. */
static void
write_text (cairo_t *cr, PangoLayout *layout, char *text, double x, double y, double across)
{
  int width;

  pango_layout_set_text (layout, text, -1);
  pango_layout_get_pixel_size (layout, &width, NULL);
  cairo_move_to (cr, round (x - across * width), y);
  pango_cairo_show_layout (cr, layout);
  g_free (text);
}

void
sc_column_plot (GtkWidget *widget, cairo_t *cr, const ScTable *table, int column, int width,
                int height)
{
  Bars bars = count_bars (table, column);
  g_autofree char *top = g_strdup_printf ("%d ", bars.highest);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, top);
  int left, line;
  GdkRGBA color;

  if (bars.highest == 0)
    return;
  pango_layout_get_pixel_size (layout, &left, &line);

  double bottom = height - line, step = (double) (width - left) / bars.n_bars;
  cairo_set_source_rgba (cr, 0.5, 0.5, 0.5, 0.12);
  cairo_rectangle (cr, left, 0, width - left, bottom);
  cairo_fill (cr);
  for (int bar = 0; bar < bars.n_bars; bar++)
    cairo_rectangle (cr, round (left + bar * step), bottom, floor (step) - 1,
                     -ceil (bottom * bars.counts[bar] / bars.highest));
  cairo_set_source_rgb (cr, 0.21, 0.52, 0.89);
  cairo_fill (cr);

  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &color);
  G_GNUC_END_IGNORE_DEPRECATIONS
  gdk_cairo_set_source_rgba (cr, &color);
  write_text (cr, layout, g_steal_pointer (&top), 0, 0, 0);
  write_text (cr, layout, sc_column_format (bars.low), left, bottom, 0);
  write_text (cr, layout, sc_column_format (bars.high), width, bottom, 1);
}
