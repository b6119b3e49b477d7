#include "config.h"

#include "ui/panels/histogram-plot.h"

#include <glib/gi18n.h>

#include "app/formats/palette/entries.h"
#include "ui/panels/label.h"

#define PLOT_HEIGHT 64
#define N_BINS (SC_COARSE_BINS * SC_COARSE_BINS * SC_COARSE_BINS)

struct _ScHistogramPlot
{
  GtkBox parent_instance;

  ScColorCounts counts;
  GtkWidget *curves, *bars;
  GtkLabel *legend, *curves_top, *bars_top;
};

G_DEFINE_FINAL_TYPE (ScHistogramPlot, sc_histogram_plot, GTK_TYPE_BOX)

static const char *const channel_colors[3] = { "#e01b24", "#26ad61", "#3584e4" };
static const char grey_color[] = "#808080";

static int
find_peak (const uint32_t *counts, int length)
{
  int peak = 0;

  for (int i = 1; i < length; i++)
    peak = counts[i] > counts[peak] ? i : peak;
  return peak;
}

static uint32_t
highest_level_count (const ScColorCounts *counts)
{
  uint32_t highest = 0;

  for (int c = 0; c < 3; c++)
    highest = MAX (highest, counts->curves[c][find_peak (counts->curves[c], 256)]);
  return highest;
}

static gboolean
is_grey (const ScColorCounts *counts)
{
  return memcmp (counts->curves[0], counts->curves[1], sizeof counts->curves[0]) == 0
         && memcmp (counts->curves[0], counts->curves[2], sizeof counts->curves[0]) == 0;
}

static ScColor
color_of_bin (int bin)
{
  const int place[3] = { bin / SC_COARSE_BINS / SC_COARSE_BINS,
                         bin / SC_COARSE_BINS % SC_COARSE_BINS, bin % SC_COARSE_BINS };
  ScColor color = { 0 };

  for (int c = 0; c < 3; c++)
    color.v[c] = ((float) place[c] + 0.5f) * 256 / SC_COARSE_BINS;
  return color;
}

/* Heights follow the root of the count, so that one peak does not flatten the rest. */
static double
height_of (uint32_t count, uint32_t highest, int height)
{
  return (height - 2) * sqrt ((double) count / MAX (highest, 1));
}

static void
draw_ground (cairo_t *cr)
{
  cairo_set_source_rgba (cr, 0.5, 0.5, 0.5, 0.16);
  cairo_paint (cr);
}

static void
draw_curves (GtkDrawingArea *area G_GNUC_UNUSED, cairo_t *cr, int width, int height, gpointer data)
{
  const ScColorCounts *counts = data;
  uint32_t highest = highest_level_count (counts);

  draw_ground (cr);
  cairo_set_line_width (cr, 1);
  for (int c = 0; c < (is_grey (counts) ? 1 : 3); c++)
    {
      GdkRGBA color;

      gdk_rgba_parse (&color, is_grey (counts) ? grey_color : channel_colors[c]);
      for (int level = 0; level < 256; level++)
        cairo_line_to (cr, width * level / 255.0,
                       height - height_of (counts->curves[c][level], highest, height));
      gdk_cairo_set_source_rgba (cr, &color);
      cairo_stroke_preserve (cr);
      cairo_line_to (cr, width, height);
      cairo_line_to (cr, 0, height);
      cairo_set_source_rgba (cr, color.red, color.green, color.blue, 0.18);
      cairo_fill (cr);
    }
}

static void
draw_bars (GtkDrawingArea *area G_GNUC_UNUSED, cairo_t *cr, int width, int height, gpointer data)
{
  const uint32_t *bins = ((const ScColorCounts *) data)->bins;
  uint32_t highest = bins[find_peak (bins, N_BINS)];
  double step = (double) width / N_BINS;

  draw_ground (cr);
  for (int bin = 0; bin < N_BINS; bin++)
    {
      ScColor color = color_of_bin (bin);
      double length = ceil (height_of (bins[bin], highest, height));

      cairo_set_source_rgb (cr, color.v[0] / 255, color.v[1] / 255, color.v[2] / 255);
      cairo_rectangle (cr, round (step * bin), height - length, floor (step), length);
      cairo_fill (cr);

      /* A cap shows the bars that are near the ground's color. */
      cairo_set_source_rgb (cr, 0.5, 0.5, 0.5);
      cairo_rectangle (cr, round (step * bin), height - length, floor (step), 1);
      cairo_fill (cr);
    }
}

static void
show_legend (ScHistogramPlot *self)
{
  const char *names[3] = { _ ("Red"), _ ("Green"), _ ("Blue") };
  gboolean grey = is_grey (&self->counts);
  g_autoptr (GString) markup = g_string_new (NULL);

  for (int c = 0; c < (grey ? 1 : 3); c++)
    {
      g_autofree char *item = g_markup_printf_escaped (
          "%s<span color='%s'>■</span> %s", c > 0 ? "  " : "",
          grey ? grey_color : channel_colors[c], grey ? _ ("Grey") : names[c]);

      g_string_append (markup, item);
    }
  if (!g_str_equal (gtk_label_get_label (self->legend), markup->str))
    gtk_label_set_markup (self->legend, markup->str);
}

static char *
format_share (const ScColorCounts *counts, uint32_t count)
{
  double total = 0;

  for (int bin = 0; bin < N_BINS; bin++)
    total += counts->bins[bin];

  double percent = 100.0 * count / MAX (total, 1);
  return percent < 10 ? g_strdup_printf (_ ("%.1f%%"), percent)
                      : g_strdup_printf (_ ("%.0f%%"), percent);
}

/* Takes over `text`. */
static void
describe (GtkWidget *plot, char *text)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (plot), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text,
                                  -1);
  gtk_widget_set_tooltip_text (plot, text);
  gtk_widget_queue_draw (plot);
  g_free (text);
}

void
sc_histogram_plot_show (ScHistogramPlot *self, const ScColorCounts *counts)
{
  int fullest = find_peak (counts->bins, N_BINS);
  g_autofree char *hex = sc_color_format (color_of_bin (fullest));

  self->counts = *counts;
  show_legend (self);
  sc_label_take_text (self->curves_top, format_share (counts, highest_level_count (counts)));
  sc_label_take_text (self->bars_top, format_share (counts, counts->bins[fullest]));
  describe (self->curves,
            g_strdup_printf (_ ("The share of pixels at each level, on a square-root scale. Red "
                                "peaks at %d, green at %d and blue at %d."),
                             find_peak (counts->curves[0], 256), find_peak (counts->curves[1], 256),
                             find_peak (counts->curves[2], 256)));
  describe (self->bars, g_strdup_printf (_ ("The share of pixels in each bin, on a square-root "
                                            "scale. The fullest is around %s, with %s."),
                                         hex, gtk_label_get_text (self->bars_top)));
}

static GtkLabel *
new_label (const char *text, float xalign, const char *style)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", xalign, "css-classes",
                       (const char *[]){ "caption", "numeric", style, NULL }, NULL);
}

static GtkWidget *
new_row (GtkLabel *start, GtkLabel *middle, GtkLabel *end)
{
  GtkCenterBox *row = GTK_CENTER_BOX (gtk_center_box_new ());

  gtk_center_box_set_start_widget (row, GTK_WIDGET (start));
  gtk_center_box_set_center_widget (row, GTK_WIDGET (middle));
  gtk_center_box_set_end_widget (row, GTK_WIDGET (end));
  return GTK_WIDGET (row);
}

/* A title, a plot with its upright axis, and `axis` below. Returns the plot. */
static GtkWidget *
add_plot (ScHistogramPlot *self, const char *title, GtkLabel *legend, GtkLabel *top,
          GtkWidget *axis, GtkDrawingAreaDrawFunc draw)
{
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 4, "row-spacing", 2, NULL);
  GtkLabel *heading = new_label (title, 0, "caption-heading"),
           *name = new_label (_ ("Pixels"), 1, "dim-label");
  GtkWidget *upright = new_row (top, name, new_label ("0", 1, "dim-label"));
  GtkWidget *plot = g_object_new (GTK_TYPE_DRAWING_AREA, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG,
                                  "content-height", PLOT_HEIGHT, "hexpand", TRUE, NULL);

  gtk_label_set_width_chars (top, 5);
  gtk_widget_remove_css_class (GTK_WIDGET (heading), "caption");
  gtk_label_set_ellipsize (heading, PANGO_ELLIPSIZE_END);
  gtk_orientable_set_orientation (GTK_ORIENTABLE (upright), GTK_ORIENTATION_VERTICAL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (plot), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (plot), draw, &self->counts, NULL);

  /* Levels rise to the right in any language. */
  gtk_widget_set_direction (axis, GTK_TEXT_DIR_LTR);
  gtk_grid_attach (grid, new_row (heading, NULL, legend), 0, 0, 2, 1);
  gtk_grid_attach (grid, upright, 0, 1, 1, 1);
  gtk_grid_attach (grid, plot, 1, 1, 1, 1);
  gtk_grid_attach (grid, axis, 1, 2, 1, 1);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (grid));
  return plot;
}

static void
sc_histogram_plot_class_init (ScHistogramPlotClass *class G_GNUC_UNUSED)
{
}

static void
sc_histogram_plot_init (ScHistogramPlot *self)
{
  GtkLabel *order = new_label (_ ("Bins by red, green, blue"), 0.5f, "dim-label");

  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, "hexpand", FALSE,
                NULL);
  gtk_label_set_ellipsize (order, PANGO_ELLIPSIZE_END);
  self->legend = new_label ("", 1, NULL);
  self->curves_top = new_label ("", 1, "dim-label");
  self->bars_top = new_label ("", 1, "dim-label");
  self->curves = add_plot (self, _ ("Channels"), self->legend, self->curves_top,
                           new_row (new_label ("0", 0, "dim-label"),
                                    new_label (_ ("Level"), 0.5f, "dim-label"),
                                    new_label ("255", 1, "dim-label")),
                           draw_curves);
  self->bars =
      add_plot (self, _ ("Color Histogram"), NULL, self->bars_top, GTK_WIDGET (order), draw_bars);
}
