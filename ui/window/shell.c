#include "ui/window/shell.h"

#include "ui/dialogs.h"

#define OFFER_AFTER_MS 500

struct _ScShell
{
  GObject parent_instance;

  ScWorkspace *workspace;
  GtkWindow *window; /* NULL once it is closed, and then the other widgets are gone too */
  ScEditor *editor;
  ScMessageBar *messages;
  GtkSpinner *spinner;
  guint serial; /* of the document that an answer is about */
  int page;     /* that a note is about; 0 while an image opens */
  int busy_count;

  GCancellable *cancellable; /* of all work that may be cancelled; NULL while there is none */
  char *offer;
  guint offer_timer;
};

G_DEFINE_FINAL_TYPE (ScShell, sc_shell, G_TYPE_OBJECT)

GtkWindow *
sc_shell_get_window (ScShell *self)
{
  return self->window;
}

ScEditor *
sc_shell_get_editor (ScShell *self)
{
  return self->editor;
}

ScCanvas *
sc_shell_get_canvas (ScShell *self)
{
  return sc_editor_get_canvas (self->editor);
}

ScObjectsPanel *
sc_shell_get_objects (ScShell *self)
{
  return sc_editor_get_objects (self->editor);
}

GtkWidget *
sc_shell_get_table (ScShell *self)
{
  return sc_editor_get_table (self->editor);
}

ScWorkspace *
sc_shell_get_workspace (ScShell *self)
{
  return self->workspace;
}

ScTour *
sc_shell_get_tour (ScShell *self)
{
  return sc_workspace_get_tour (self->workspace);
}

ScSession *
sc_shell_get_session (ScShell *self)
{
  return sc_workspace_get_session (self->workspace);
}

ScDocument *
sc_shell_get_document (ScShell *self)
{
  return sc_session_get_document (sc_shell_get_session (self));
}

static void
say (ScShell *self, ScMessageKind kind, const char *text)
{
  if (self->window != NULL)
    sc_message_bar_set (self->messages, kind, text);
}

void
sc_shell_toast (ScShell *self, const char *text)
{
  say (self, SC_MESSAGE_ANSWER, text);
}

void
sc_shell_show_note (ScShell *self, const char *text)
{
  say (self, SC_MESSAGE_NOTE, text);
}

static void
on_notice (ScShell *self, const char *text)
{
  say (self, SC_MESSAGE_WARNING, text);
}

static void
on_opened (ScShell *self)
{
  sc_shell_show_note (self, sc_shell_get_document (self)->image->note);
  self->page = 0;
}

static void
withdraw_stale_messages (ScShell *self)
{
  const ScDocument *document = sc_shell_get_document (self);

  if (document->serial != self->serial)
    sc_shell_toast (self, NULL);
  if (self->page != 0 && document->image->page != self->page)
    sc_shell_show_note (self, NULL);
  self->serial = document->serial;
  self->page = document->image->page;
}

void
sc_shell_show_error (ScShell *self, const char *heading, const GError *error)
{
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  sc_dialog_error (self->window, heading, error->message);
  g_debug ("error %s", error->message);
}

static void
withdraw_offer (ScShell *self)
{
  g_clear_handle_id (&self->offer_timer, g_source_remove);
  g_clear_pointer (&self->offer, g_free);
  say (self, SC_MESSAGE_WORK, NULL);
  g_clear_object (&self->cancellable);
}

ScShell *
sc_shell_begin_work (ScShell *self)
{
  self->busy_count++;
  gtk_spinner_start (self->spinner);
  g_application_hold (g_application_get_default ());
  return g_object_ref (self);
}

gboolean
sc_shell_end_work (ScShell *self)
{
  g_application_release (g_application_get_default ());
  if (--self->busy_count == 0 && self->window != NULL)
    {
      gtk_spinner_stop (self->spinner);
      withdraw_offer (self);
      g_debug ("idle");
    }
  return self->window != NULL;
}

static void
show_offer (gpointer data)
{
  ScShell *self = data;

  self->offer_timer = 0;
  say (self, SC_MESSAGE_WORK, self->offer);
}

GCancellable *
sc_shell_offer_cancel (ScShell *self, const char *text)
{
  if (self->cancellable != NULL)
    return self->cancellable;

  self->cancellable = g_cancellable_new ();
  self->offer = g_strdup (text);
  self->offer_timer = g_timeout_add_once (OFFER_AFTER_MS, show_offer, self);
  return self->cancellable;
}

void
sc_shell_cancel (ScShell *self)
{
  g_autoptr (GCancellable) cancellable = g_steal_pointer (&self->cancellable);

  withdraw_offer (self);
  g_cancellable_cancel (cancellable);
}

void
sc_shell_close (ScShell *self)
{
  withdraw_offer (self);
  self->window = NULL;
  sc_workspace_close (self->workspace, FALSE);
}

static void
sc_shell_finalize (GObject *object)
{
  g_clear_object (&SC_SHELL (object)->workspace);
  G_OBJECT_CLASS (sc_shell_parent_class)->finalize (object);
}

static void
sc_shell_class_init (ScShellClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sc_shell_finalize;
}

static void
sc_shell_init (ScShell *self G_GNUC_UNUSED)
{
}

ScShell *
sc_shell_new (ScWorkspace *workspace, ScEditor *editor, ScMessageBar *messages, GtkSpinner *spinner)
{
  ScShell *self = g_object_new (SC_TYPE_SHELL, NULL);

  self->workspace = g_object_ref (workspace);
  self->window = GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (editor)));
  self->editor = editor;
  self->messages = messages;
  self->spinner = spinner;
  g_signal_connect_object (workspace, "notice", G_CALLBACK (on_notice), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (sc_shell_get_session (self), "refused", G_CALLBACK (sc_shell_toast),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (sc_shell_get_session (self), "opened", G_CALLBACK (on_opened), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (sc_shell_get_session (self), "document-changed",
                           G_CALLBACK (withdraw_stale_messages), self, G_CONNECT_SWAPPED);
  return self;
}
