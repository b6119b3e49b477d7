/* A table in a column view, which sorts it. Its selected row is an object's. */
#pragma once

#include <gtk/gtk.h>

#include "app/count/table.h"

typedef struct ScTableView ScTableView;

/* `chosen` is called for a row that the user selects. */
ScTableView *sc_table_view_new (GtkColumnView *columns,
                                void (*chosen) (const ScRow *row, gpointer data), gpointer data);
void sc_table_view_free (ScTableView *view);

/* Returns whether the columns are new. */
gboolean sc_table_view_show (ScTableView *view, ScTable *table);
/* An `id` that has no row selects none. */
void sc_table_view_select (ScTableView *view, int id);
/* The rows in the order that they show in. They last until the next table. */
GArray *sc_table_view_dup_rows (ScTableView *view);
