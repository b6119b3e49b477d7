#include "config.h"

#include "ui/measure/table-pane.h"

#include <glib/gi18n.h>

#include "app/document/search.h"
#include "app/export/export.h"
#include "app/export/sheet.h"
#include "app/workspace/side-task.h"
#include "ui/measure/column-plot.h"
#include "ui/measure/table-view.h"
#include "ui/panels/label.h"

struct _ScTablePane
{
  GtkBox parent_instance;

  ScSession *session;
  ScCanvas *canvas;
  GCancellable *cancellable; /* at the pane's end */
  gboolean is_measuring;
  ScDocument *measured;
  ScTable *table;
  ScTableView *view;

  GtkLabel *count;
  GtkDropDown *plotted;
  GtkColumnView *columns;
  GtkDrawingArea *plot;
};

G_DEFINE_FINAL_TYPE (ScTablePane, sc_table_pane, GTK_TYPE_BOX)

static void
list_columns (ScTablePane *self)
{
  g_autoptr (GtkStringList) titles = gtk_string_list_new (NULL);

  for (int column = 0; column < self->table->n_columns; column++)
    gtk_string_list_take (titles, sc_table_dup_title (self->table, column));
  gtk_drop_down_set_model (self->plotted, G_LIST_MODEL (titles));
}

static gpointer
measure_in_thread (gpointer session G_GNUC_UNUSED, gpointer result,
                   GCancellable *cancellable G_GNUC_UNUSED, GError **error)
{
  return sc_export_measure (result, NULL, error);
}

static void refresh (ScTablePane *self);

static void
on_measured (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  ScTable *table = g_task_propagate_pointer (G_TASK (result), &error);
  ScTablePane *self = data;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  self->is_measuring = FALSE;
  if (table == NULL)
    {
      sc_session_edit_or_refuse (SC_SESSION (session), NULL, error);
      return;
    }
  g_clear_pointer (&self->table, sc_table_unref);
  self->table = table;
  if (sc_table_view_show (self->view, table))
    list_columns (self);
  sc_label_take_text (self->count, g_strdup_printf (_ ("Count: %u"), table->n_rows));
  gtk_widget_queue_draw (GTK_WIDGET (self->plot));
  g_debug ("table rows=%d page=%d", table->n_rows, table->page);
  refresh (self);
}

static void
refresh (ScTablePane *self)
{
  static const ScSideTaskKind measuring = { measure_in_thread, (GDestroyNotify) sc_result_unref,
                                            (GDestroyNotify) sc_table_unref };

  if (self->view == NULL || !gtk_widget_get_visible (GTK_WIDGET (self))
      || sc_session_get_document (self->session) == NULL)
    return;

  const ScWorkerStatus *status = sc_session_get_status (self->session);
  ScDocument *settled = status->settled && status->result != NULL ? status->result->document : NULL;

  sc_table_view_select (self->view, sc_session_get_document (self->session)->selected);
  if (self->is_measuring || settled == NULL || sc_search_is_due (settled)
      || (self->measured != NULL && self->measured->revision == settled->revision
          && self->measured->image == settled->image))
    return;
  g_clear_pointer (&self->measured, sc_document_unref);
  self->measured = sc_document_ref (settled);
  self->is_measuring = TRUE;
  sc_side_task_start (&measuring, self->session, sc_result_ref (status->result), self->cancellable,
                      on_measured, self);
}

static void
on_row_chosen (const ScRow *row, gpointer data)
{
  ScTablePane *self = data;
  const ScScale *scale = &self->table->scale;
  gboolean has_scale = scale->size[0] > 0;

  if (sc_document_find_object (sc_session_get_document (self->session), row->id) == NULL)
    return;
  sc_canvas_reveal (self->canvas,
                    row->values[SC_COLUMN_CENTROID_X] / (has_scale ? scale->size[0] : 1),
                    row->values[SC_COLUMN_CENTROID_Y] / (has_scale ? scale->size[1] : 1));
  sc_session_select (self->session, row->id);
}

static void
on_copy (ScTablePane *self)
{
  if (self->table == NULL)
    return;

  g_autoptr (GArray) rows = sc_table_view_dup_rows (self->view);
  ScTable sorted = *self->table;
  sorted.rows = (ScRow *) rows->data;

  g_autoptr (GBytes) sheet = sc_sheet_encode ((ScTable *[]){ &sorted }, 1, SC_SHEET_CLIPBOARD);
  g_autofree char *text = g_strndup (g_bytes_get_data (sheet, NULL), g_bytes_get_size (sheet));
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), text);
  gtk_widget_activate_action (GTK_WIDGET (self), "win.toast", "s", _ ("Copied to the clipboard"));
}

static void
on_plotted_chosen (ScTablePane *self)
{
  gtk_widget_queue_draw (GTK_WIDGET (self->plot));
}

static void
draw_plot (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const ScTablePane *self = data;
  guint column = gtk_drop_down_get_selected (self->plotted);

  if (self->table != NULL && column < (guint) self->table->n_columns)
    sc_column_plot (GTK_WIDGET (area), cr, self->table, (int) column, width, height);
}

static void
sc_table_pane_dispose (GObject *object)
{
  ScTablePane *self = SC_TABLE_PANE (object);

  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_pointer (&self->view, sc_table_view_free);
  g_clear_pointer (&self->table, sc_table_unref);
  g_clear_pointer (&self->measured, sc_document_unref);
  G_OBJECT_CLASS (sc_table_pane_parent_class)->dispose (object);
}

static gboolean
on_copy_key (GtkWidget *widget, GVariant *arguments G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
  on_copy (SC_TABLE_PANE (widget));
  return GDK_EVENT_STOP;
}

static void
sc_table_pane_class_init (ScTablePaneClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = sc_table_pane_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/seedcut/Seedcut/measure/table-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, ScTablePane, count);
  gtk_widget_class_bind_template_child (widget_class, ScTablePane, plotted);
  gtk_widget_class_bind_template_child (widget_class, ScTablePane, columns);
  gtk_widget_class_bind_template_child (widget_class, ScTablePane, plot);
  gtk_widget_class_bind_template_callback (widget_class, on_copy);
  gtk_widget_class_bind_template_callback (widget_class, on_plotted_chosen);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_c, GDK_CONTROL_MASK, on_copy_key, NULL);
}

static void
sc_table_pane_init (ScTablePane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->cancellable = g_cancellable_new ();
  gtk_drawing_area_set_draw_func (self->plot, draw_plot, self, NULL);
}

void
sc_table_pane_set_session (ScTablePane *self, ScSession *session, ScCanvas *canvas)
{
  self->session = session;
  self->canvas = canvas;
  self->view = sc_table_view_new (self->columns, on_row_chosen, self);
  g_signal_connect (self, "notify::visible", G_CALLBACK (refresh), NULL);
  g_signal_connect_object (session, "status-changed", G_CALLBACK (refresh), self,
                           G_CONNECT_SWAPPED);
}

void
sc_table_pane_set_narrow (ScTablePane *self, gboolean narrow)
{
  gtk_widget_set_size_request (GTK_WIDGET (self), -1, narrow ? 130 : 200);
  gtk_widget_set_visible (GTK_WIDGET (self->plot), !narrow);
  gtk_widget_set_visible (GTK_WIDGET (self->plotted), !narrow);
}
