/* A histogram of one column of a table, with its range and its highest count. */
#pragma once

#include <gtk/gtk.h>

#include "app/count/table.h"

void sc_column_plot (GtkWidget *widget, cairo_t *cr, const ScTable *table, int column, int width,
                     int height);
