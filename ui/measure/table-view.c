#include "config.h"

#include "ui/measure/table-view.h"

#include <glib/gi18n.h>

#define ID_CHARS 5
#define CELL_CHARS 8

/* Before the table's own. */
enum
{
  COLUMN_ID = -3,
  COLUMN_NAME,
  COLUMN_CLASS,
};

/* An item of the list stands for a place in the table, whichever table that is. So a new table
 * keeps the widgets, and the scrolling. */
#define SC_TYPE_PLACE (sc_place_get_type ())
G_DECLARE_FINAL_TYPE (ScPlace, sc_place, SC, PLACE, GObject)

struct _ScPlace
{
  GObject parent_instance;

  ScTableView *view;
  int index;
};

G_DEFINE_FINAL_TYPE (ScPlace, sc_place, G_TYPE_OBJECT)

struct ScTableView
{
  GtkColumnView *columns;
  ScTable *table;
  GListStore *places;
  GtkSingleSelection *selection;
  GHashTable *cells; /* from each bound GtkListItem to its column */
  gboolean updating; /* so a change of the selection is not the user's */
  void (*chosen) (const ScRow *row, gpointer data);
  gpointer data;
};

static void
sc_place_class_init (ScPlaceClass *class G_GNUC_UNUSED)
{
}

static void
sc_place_init (ScPlace *self G_GNUC_UNUSED)
{
}

/* While the list catches up with a shorter table, a place may lie past its end. */
static const ScRow *
get_row (const ScPlace *place)
{
  const ScTable *table = place->view->table;

  return place->index < table->n_rows ? &table->rows[place->index] : NULL;
}

static const char *
get_text (const ScRow *row, int column)
{
  const char *text = column == COLUMN_NAME ? row->name : row->class_name;

  return text != NULL ? text : "";
}

static gboolean
is_text (int column)
{
  return column == COLUMN_NAME || column == COLUMN_CLASS;
}

static double
get_number (const ScRow *row, int column)
{
  return column == COLUMN_ID ? row->id : row->values[column];
}

static int
compare_places (gconstpointer first, gconstpointer second, gpointer data)
{
  const ScRow *one = get_row (first), *other = get_row (second);
  int column = GPOINTER_TO_INT (data);

  if (one == NULL || other == NULL)
    return (one == NULL) - (other == NULL);
  if (is_text (column))
    return gtk_ordering_from_cmpfunc (
        g_utf8_collate (get_text (one, column), get_text (other, column)));

  /* Rows without data come first. */
  double left = fmax (get_number (one, column), -INFINITY),
         right = fmax (get_number (other, column), -INFINITY);
  return (left > right) - (left < right);
}

static char *
format_cell (const ScRow *row, int column)
{
  if (is_text (column))
    return g_strdup (get_text (row, column));

  double value = get_number (row, column);
  if (column == SC_COLUMN_ON_BORDER || isnan (value))
    return g_strdup (value > 0 ? "✓" : "");
  return sc_column_format (value);
}

static void
fill_cell (gpointer item, gpointer column, gpointer data G_GNUC_UNUSED)
{
  const ScRow *row = get_row (gtk_list_item_get_item (item));
  g_autofree char *text = row != NULL ? format_cell (row, GPOINTER_TO_INT (column)) : NULL;

  gtk_inscription_set_text (GTK_INSCRIPTION (gtk_list_item_get_child (item)), text);
}

static void
on_setup (gpointer column, GtkListItem *item)
{
  gtk_list_item_set_child (
      item, g_object_new (GTK_TYPE_INSCRIPTION, "min-chars",
                          GPOINTER_TO_INT (column) == COLUMN_ID ? ID_CHARS : CELL_CHARS,
                          "text-overflow", GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL));
}

static void
on_bind (GObject *factory, GtkListItem *item, ScTableView *view)
{
  gpointer column = g_object_get_data (factory, "column");

  g_hash_table_insert (view->cells, item, column);
  fill_cell (item, column, NULL);
}

static void
on_unbind (ScTableView *view, GtkListItem *item)
{
  g_hash_table_remove (view->cells, item);
}

static void
add_column (ScTableView *view, int column, const char *title)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkColumnViewColumn) added = gtk_column_view_column_new (title, factory);
  g_autoptr (GtkSorter) sorter =
      GTK_SORTER (gtk_custom_sorter_new (compare_places, GINT_TO_POINTER (column), NULL));

  g_object_set_data (G_OBJECT (factory), "column", GINT_TO_POINTER (column));
  g_signal_connect_swapped (factory, "setup", G_CALLBACK (on_setup), GINT_TO_POINTER (column));
  g_signal_connect (factory, "bind", G_CALLBACK (on_bind), view);
  g_signal_connect_swapped (factory, "unbind", G_CALLBACK (on_unbind), view);
  gtk_column_view_column_set_sorter (added, sorter);
  gtk_column_view_column_set_resizable (added, TRUE);
  gtk_column_view_append_column (view->columns, added);
}

static void
clear (ScTableView *view)
{
  GListModel *columns = gtk_column_view_get_columns (view->columns);
  GtkColumnViewColumn *column;

  g_list_store_remove_all (view->places);
  gtk_column_view_sort_by_column (view->columns, NULL, GTK_SORT_ASCENDING);
  while ((column = g_list_model_get_item (columns, 0)) != NULL)
    {
      gtk_column_view_remove_column (view->columns, column);
      g_object_unref (column);
    }
}

static void
add_columns (ScTableView *view)
{
  add_column (view, COLUMN_ID, _ ("Id"));
  add_column (view, COLUMN_NAME, _ ("Name"));
  add_column (view, COLUMN_CLASS, _ ("Class"));
  for (int column = 0; column < view->table->n_columns; column++)
    {
      g_autofree char *title = sc_table_dup_title (view->table, column);

      add_column (view, column, title);
    }
}

static void
fit_places (ScTableView *view)
{
  guint had = g_list_model_get_n_items (G_LIST_MODEL (view->places)), needed = view->table->n_rows;
  g_autoptr (GPtrArray) added = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint index = had; index < needed; index++)
    {
      ScPlace *place = g_object_new (SC_TYPE_PLACE, NULL);

      place->view = view;
      place->index = (int) index;
      g_ptr_array_add (added, place);
    }
  g_list_store_splice (view->places, MIN (had, needed), had - MIN (had, needed), added->pdata,
                       added->len);
}

gboolean
sc_table_view_show (ScTableView *view, ScTable *table)
{
  g_autoptr (ScTable) last = view->table;
  gboolean is_new =
      last == NULL || last->n_columns != table->n_columns
      || !g_str_equal (sc_scale_show_unit (&last->scale), sc_scale_show_unit (&table->scale));

  view->updating = TRUE;
  if (is_new)
    clear (view);
  view->table = sc_table_ref (table);
  if (is_new)
    add_columns (view);
  else
    gtk_sorter_changed (gtk_column_view_get_sorter (view->columns), GTK_SORTER_CHANGE_DIFFERENT);
  fit_places (view);
  g_hash_table_foreach (view->cells, fill_cell, NULL);
  view->updating = FALSE;
  return is_new;
}

static const ScRow *
row_at (const ScTableView *view, guint position)
{
  g_autoptr (ScPlace) place = g_list_model_get_item (G_LIST_MODEL (view->selection), position);

  return place != NULL ? get_row (place) : NULL;
}

/* Before GTK 4.12 only the list inside a column view can be told to. */
static void
scroll_to (ScTableView *view, guint position)
{
  gtk_widget_activate_action (gtk_widget_get_last_child (GTK_WIDGET (view->columns)),
                              "list.scroll-to-item", "u", position);
}

void
sc_table_view_select (ScTableView *view, int id)
{
  const ScRow *row = row_at (view, gtk_single_selection_get_selected (view->selection));
  guint position = 0;

  if (id == (row != NULL ? row->id : 0))
    return;
  while ((row = row_at (view, position)) != NULL && row->id != id)
    position++;
  view->updating = TRUE;
  gtk_single_selection_set_selected (view->selection,
                                     row != NULL ? position : GTK_INVALID_LIST_POSITION);
  view->updating = FALSE;
  if (row != NULL)
    scroll_to (view, position);
}

GArray *
sc_table_view_dup_rows (ScTableView *view)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (ScRow));

  for (const ScRow *row; (row = row_at (view, rows->len)) != NULL;)
    g_array_append_vals (rows, row, 1);
  return rows;
}

static void
on_selected (ScTableView *view)
{
  const ScRow *row =
      view->updating ? NULL : row_at (view, gtk_single_selection_get_selected (view->selection));

  if (row != NULL)
    view->chosen (row, view->data);
}

/* Whoever sorts is looking for the extremes. */
static void
on_sorted (ScTableView *view)
{
  if (!view->updating && row_at (view, 0) != NULL)
    scroll_to (view, 0);
}

ScTableView *
sc_table_view_new (GtkColumnView *columns, void (*chosen) (const ScRow *row, gpointer data),
                   gpointer data)
{
  ScTableView *view = g_new0 (ScTableView, 1);

  *view = (ScTableView){ columns, .places = g_list_store_new (SC_TYPE_PLACE),
                         .cells = g_hash_table_new (NULL, NULL), .chosen = chosen, .data = data };
  view->selection = gtk_single_selection_new (G_LIST_MODEL (gtk_sort_list_model_new (
      G_LIST_MODEL (view->places), g_object_ref (gtk_column_view_get_sorter (columns)))));
  g_object_set (view->selection, "autoselect", FALSE, "can-unselect", TRUE, NULL);
  g_signal_connect_swapped (view->selection, "notify::selected-item", G_CALLBACK (on_selected),
                            view);
  g_signal_connect_data (gtk_column_view_get_sorter (columns), "changed", G_CALLBACK (on_sorted),
                         view, NULL, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  gtk_column_view_set_model (columns, GTK_SELECTION_MODEL (view->selection));
  return view;
}

void
sc_table_view_free (ScTableView *view)
{
  g_signal_handlers_disconnect_by_data (view->selection, view);
  g_signal_handlers_disconnect_by_data (gtk_column_view_get_sorter (view->columns), view);
  clear (view);
  g_object_unref (view->selection);
  g_hash_table_unref (view->cells);
  g_clear_pointer (&view->table, sc_table_unref);
  g_free (view);
}
