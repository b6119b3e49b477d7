#include "config.h"

#include "ui/folder/errand-dialog.h"

#include <glib/gi18n.h>

#include "ui/dialogs.h"
#include "ui/preferences.h"

#define TICK_MS 100

struct _ScErrandDialog
{
  AdwWindow parent_instance;

  ScErrand *errand; /* NULL once it has ended */
  guint timer;      /* 0 once it has, or the window has gone */

  GtkLabel *heading, *outcome;
  GtkProgressBar *progress;
  GtkWidget *scroller;
  GtkTextView *problems;
  GtkButton *button;
};

G_DEFINE_FINAL_TYPE (ScErrandDialog, sc_errand_dialog, ADW_TYPE_WINDOW)

static gboolean
on_tick (gpointer data)
{
  ScErrandDialog *self = data;
  int done = 0, total = 0;

  sc_errand_get_progress (self->errand, &done, &total);

  g_autofree char *text = total > 0 ? g_strdup_printf (_ ("%d of %d"), done, total) : g_strdup ("");
  gtk_progress_bar_set_text (self->progress, text);
  if (total > 0)
    gtk_progress_bar_set_fraction (self->progress, (double) done / total);
  else
    gtk_progress_bar_pulse (self->progress);
  return G_SOURCE_CONTINUE;
}

static void
list_problems (ScErrandDialog *self, const GPtrArray *problems)
{
  g_autoptr (GString) lines = g_string_new (NULL);

  for (guint i = 0; i < problems->len; i++)
    g_string_append_printf (lines, "%s\n", (const char *) problems->pdata[i]);

  g_autofree char *text = g_utf8_make_valid (lines->str, -1);
  gtk_text_buffer_set_text (gtk_text_view_get_buffer (self->problems), text, -1);
  gtk_widget_set_visible (self->scroller, problems->len > 0);
}

static void
on_ended (const ScFolderJob *job, const GError *error, gpointer data)
{
  g_autoptr (ScErrandDialog) self = data;
  gboolean cancelled = g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_autofree char *count = g_strdup_printf (
      g_dngettext (NULL, "Finished %d image", "Finished %d images", job->succeeded),
      job->succeeded);

  self->errand = NULL;
  g_application_release (g_application_get_default ());
  g_debug ("errand succeeded=%d problems=%u failed=%d", job->succeeded, job->problems->len,
           error != NULL);
  if (self->timer == 0)
    return;
  g_clear_handle_id (&self->timer, g_source_remove);
  if (error == NULL && job->problems->len == 0)
    {
      gtk_widget_activate_action (GTK_WIDGET (gtk_window_get_transient_for (GTK_WINDOW (self))),
                                  "win.toast", "s", count);
      gtk_window_close (GTK_WINDOW (self));
      return;
    }
  gtk_label_set_text (self->heading, error == NULL ? count
                                     : cancelled   ? _ ("Cancelled")
                                                   : _ ("Failed"));
  gtk_label_set_text (self->outcome, error == NULL ? _ ("These need a look:")
                                     : cancelled   ? ""
                                                   : error->message);
  gtk_widget_set_visible (GTK_WIDGET (self->outcome), !cancelled);
  gtk_widget_set_visible (GTK_WIDGET (self->progress), FALSE);
  gtk_button_set_label (self->button, _ ("_Close"));
  list_problems (self, job->problems);
}

static gboolean
sc_errand_dialog_close_request (GtkWindow *window)
{
  ScErrandDialog *self = SC_ERRAND_DIALOG (window);

  if (self->errand == NULL)
    return GTK_WINDOW_CLASS (sc_errand_dialog_parent_class)->close_request (window);
  sc_errand_cancel (self->errand);
  return TRUE;
}

static void
sc_errand_dialog_unrealize (GtkWidget *widget)
{
  ScErrandDialog *self = SC_ERRAND_DIALOG (widget);

  g_clear_handle_id (&self->timer, g_source_remove);
  if (self->errand != NULL)
    sc_errand_cancel (self->errand);
  GTK_WIDGET_CLASS (sc_errand_dialog_parent_class)->unrealize (widget);
}

static void
sc_errand_dialog_class_init (ScErrandDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  widget_class->unrealize = sc_errand_dialog_unrealize;
  GTK_WINDOW_CLASS (class)->close_request = sc_errand_dialog_close_request;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/seedcut/Seedcut/folder/errand-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, ScErrandDialog, heading);
  gtk_widget_class_bind_template_child (widget_class, ScErrandDialog, outcome);
  gtk_widget_class_bind_template_child (widget_class, ScErrandDialog, progress);
  gtk_widget_class_bind_template_child (widget_class, ScErrandDialog, scroller);
  gtk_widget_class_bind_template_child (widget_class, ScErrandDialog, problems);
  gtk_widget_class_bind_template_child (widget_class, ScErrandDialog, button);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
sc_errand_dialog_init (ScErrandDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
sc_errand_dialog_run (GtkWindow *parent, ScWorkspace *workspace, ScErrandOrder order)
{
  const char *title = order.kind == SC_ERRAND_IMPORT           ? _ ("Importing…")
                      : order.kind == SC_ERRAND_APPLY_SETTINGS ? _ ("Applying the Settings…")
                                                               : _ ("Exporting…");
  ScErrandDialog *self =
      g_object_new (SC_TYPE_ERRAND_DIALOG, "transient-for", parent, "title", title, NULL);

  order.model_folder = sc_installer_get_status (sc_preferences_get_installer ())->folder;
  gtk_label_set_text (self->heading, title);
  g_application_hold (g_application_get_default ());
  self->errand =
      sc_errand_start (sc_workspace_get_tour (workspace), sc_workspace_get_session (workspace),
                       &order, on_ended, g_object_ref (self));
  self->timer = g_timeout_add (TICK_MS, on_tick, self);
  sc_dialog_fit (GTK_WINDOW (self));
  gtk_window_present (GTK_WINDOW (self));
}
