#include "ui/panels/histogram-plot.h"

#define CURVES_SHARE 0.58
#define GAP 6

/* Heights follow the root of the count, so that one peak does not flatten the rest. */
static double
height_of (uint32_t count, const uint32_t *counts, int length)
{
  uint32_t largest = 1;

  for (int i = 0; i < length; i++)
    largest = MAX (largest, counts[i]);
  return sqrt ((double) count / largest);
}

static void
draw_curves (cairo_t *cr, const ScColorCounts *counts, double width, double height)
{
  static const double colors[3][3] = { { 0.88, 0.11, 0.14 },
                                       { 0.15, 0.68, 0.38 },
                                       { 0.21, 0.52, 0.89 } };
  gboolean grey = memcmp (counts->curves[0], counts->curves[1], sizeof counts->curves[0]) == 0
                  && memcmp (counts->curves[0], counts->curves[2], sizeof counts->curves[0]) == 0;
  double unit = (height - 2) * height_of (1, (const uint32_t *) counts->curves, 3 * 256);

  cairo_set_line_width (cr, 1);
  for (int c = 0; c < (grey ? 1 : 3); c++)
    {
      const double *rgb = grey ? (const double[]){ 0.5, 0.5, 0.5 } : colors[c];

      for (int level = 0; level < 256; level++)
        cairo_line_to (cr, width * level / 255, height - unit * sqrt (counts->curves[c][level]));
      cairo_set_source_rgb (cr, rgb[0], rgb[1], rgb[2]);
      cairo_stroke_preserve (cr);
      cairo_line_to (cr, width, height);
      cairo_line_to (cr, 0, height);
      cairo_set_source_rgba (cr, rgb[0], rgb[1], rgb[2], 0.18);
      cairo_fill (cr);
    }
}

static void
draw_bars (cairo_t *cr, const ScColorCounts *counts, double width, double bottom, double height)
{
  int n_bins = G_N_ELEMENTS (counts->bins);

  for (int bin = 0; bin < n_bins; bin++)
    {
      int red = bin / SC_COARSE_BINS / SC_COARSE_BINS,
          green = bin / SC_COARSE_BINS % SC_COARSE_BINS, blue = bin % SC_COARSE_BINS;
      double length = ceil ((height - 2) * height_of (counts->bins[bin], counts->bins, n_bins));

      cairo_set_source_rgb (cr, (red + 0.5) / SC_COARSE_BINS, (green + 0.5) / SC_COARSE_BINS,
                            (blue + 0.5) / SC_COARSE_BINS);
      cairo_rectangle (cr, round (width * bin / n_bins), bottom - length, floor (width / n_bins),
                       length);
      cairo_fill (cr);
    }
}

void
sc_histogram_plot (cairo_t *cr, const ScColorCounts *counts, int width, int height)
{
  double middle = round (CURVES_SHARE * height);

  /* A grey that lies between the bins' own shows both the darkest and the lightest bar. */
  cairo_set_source_rgba (cr, 0.5, 0.5, 0.5, 0.16);
  cairo_rectangle (cr, 0, 0, width, middle);
  cairo_rectangle (cr, 0, middle + GAP, width, height - middle - GAP);
  cairo_fill (cr);
  draw_curves (cr, counts, width, middle);
  draw_bars (cr, counts, width, height, height - middle - GAP);
}
