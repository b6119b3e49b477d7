#include "config.h"

#include "ui/panels/noise-plot.h"

#include <glib/gi18n.h>

#define GAP 4
#define BRIGHTEST 255

typedef struct
{
  cairo_t *cr;
  PangoLayout *layout;
  double left, top, width, height; /* inside the axes */
  double highest;                  /* the deviation at the top */
} Plot;

/* The shares say which point of the text goes to the origin. */
static void
write_text (const Plot *plot, const char *text, double x, double y, double across, double down,
            double turn)
{
  int width, height;

  pango_layout_set_text (plot->layout, text, -1);
  pango_layout_get_pixel_size (plot->layout, &width, &height);
  cairo_save (plot->cr);
  cairo_translate (plot->cr, round (x), round (y));
  cairo_rotate (plot->cr, turn);
  cairo_move_to (plot->cr, round (-across * width), round (-down * height));
  pango_cairo_show_layout (plot->cr, plot->layout);
  cairo_restore (plot->cr);
  cairo_new_path (plot->cr);
}

/* The next round number whose half is round too. */
static double
choose_top (const ScNoiseProfile *noise)
{
  static const double steps[] = { 1, 2, 3, 4, 6, 8, 10 };
  double most = 0.1;
  int step = 0;

  for (int knot = noise->first_knot; knot <= noise->last_knot; knot++)
    most = fmax (most, sqrtf (noise->curve[knot]));

  double decade = pow (10, floor (log10 (most)));

  while (step < (int) G_N_ELEMENTS (steps) - 1 && steps[step] * decade < most)
    step++;
  return steps[step] * decade;
}

static void
draw_axes (const Plot *plot, double line)
{
  double bottom = plot->top + plot->height;

  for (int tick = 0; tick <= 2; tick++)
    {
      g_autofree char *sigma = g_strdup_printf ("%g", plot->highest * tick / 2);
      g_autofree char *level = g_strdup_printf ("%d", (BRIGHTEST * tick + 1) / 2);

      write_text (plot, sigma, plot->left - GAP, bottom - plot->height * tick / 2, 1, 0.5, 0);
      write_text (plot, level, plot->left + plot->width * tick / 2, bottom + GAP, tick / 2.0, 0, 0);
    }
  write_text (plot, _ ("Brightness"), plot->left + plot->width / 2, bottom + GAP + line, 0.5, 0, 0);
  write_text (plot, _ ("Noise (σ)"), 0, plot->top + plot->height / 2, 0.5, 0, -G_PI_2);
}

static void
draw_curve (const Plot *plot, const ScNoiseProfile *noise)
{
  int first = noise->first_knot * noise->first_knot;
  int last = MIN (noise->last_knot * noise->last_knot, BRIGHTEST);

  for (int level = first; level <= last; level++)
    cairo_line_to (
        plot->cr, plot->left + plot->width * level / BRIGHTEST,
        plot->top
            + plot->height
                  * (1
                     - sqrtf (sc_noise_variance_at (noise->curve, (float) level)) / plot->highest));

  /* An image of one brightness gets a dot. */
  cairo_rel_line_to (plot->cr, 0, 0);
  cairo_set_line_cap (plot->cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_width (plot->cr, first == last ? 5 : 2);
  cairo_set_source_rgb (plot->cr, 0.21, 0.52, 0.89);
  cairo_stroke (plot->cr);
}

void
sc_noise_plot (GtkWidget *widget, cairo_t *cr, const ScNoiseProfile *noise, int width, int height)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, "0.05");
  int tick_width, line;
  GdkRGBA color;

  pango_layout_get_pixel_size (layout, &tick_width, &line);

  Plot plot = { cr, layout, line + tick_width + GAP, floor (line / 2.0),
                .highest = choose_top (noise) };

  plot.width = width - plot.left;
  plot.height = height - plot.top - 2 * line - GAP;
  cairo_set_source_rgba (cr, 0.5, 0.5, 0.5, 0.16);
  cairo_rectangle (cr, plot.left, plot.top, plot.width, plot.height);
  cairo_fill (cr);
  cairo_rectangle (cr, plot.left, round (plot.top + plot.height / 2), plot.width, 1);
  cairo_fill (cr);

  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &color);
  G_GNUC_END_IGNORE_DEPRECATIONS
  gdk_cairo_set_source_rgba (cr, &color);
  draw_axes (&plot, line);
  if (noise->sigma > 0)
    draw_curve (&plot, noise);
}
