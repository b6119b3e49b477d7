#include "ui/window/fitting.h"

static int
least_size (GtkWidget *child, GtkOrientation orientation, int for_size)
{
  int size = 0;

  gtk_widget_measure (child, orientation, for_size, &size, NULL, NULL, NULL);
  return size;
}

static void
measure (GtkWidget *bin, GtkOrientation orientation, int for_size G_GNUC_UNUSED, int *minimum,
         int *natural, int *minimum_baseline G_GNUC_UNUSED, int *natural_baseline G_GNUC_UNUSED)
{
  gtk_widget_measure (adw_bin_get_child (ADW_BIN (bin)), orientation, -1, minimum, natural, NULL,
                      NULL);
  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    *minimum = 0;
}

static void
allocate (GtkWidget *bin, int width, int height, int baseline)
{
  GtkWidget *child = adw_bin_get_child (ADW_BIN (bin));
  ScFit fit = g_object_get_data (G_OBJECT (bin), "fit");

  fit (GTK_WIDGET (gtk_widget_get_root (bin)), width);

  int wide = MAX (width, least_size (child, GTK_ORIENTATION_HORIZONTAL, -1));
  int high = MAX (height, least_size (child, GTK_ORIENTATION_VERTICAL, wide));
  gtk_widget_allocate (child, wide, high, baseline, NULL);
  g_debug ("layout width=%d height=%d overflow=%d", width, height, wide - width + high - height);
}

void
sc_fitting_attach (AdwBin *bin, ScFit fit)
{
  g_object_set_data (G_OBJECT (bin), "fit", fit);
  gtk_widget_set_layout_manager (GTK_WIDGET (bin), gtk_custom_layout_new (NULL, measure, allocate));
}
