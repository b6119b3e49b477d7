#include "config.h"

#include "ui/window/shell.h"

#include <glib/gi18n.h>

#include "ui/dialogs.h"

#define LETTERS_A_SECOND 14
#define OFFER_AFTER_MS 500

struct _ScShell
{
  GObject parent_instance;

  ScWorkspace *workspace;
  GtkWindow *window; /* NULL once it is closed, and then the other widgets are gone too */
  ScEditor *editor;
  AdwToastOverlay *toasts;
  GtkSpinner *spinner;
  AdwToast *note;
  int busy_count;

  GCancellable *cancellable; /* of all work that may be cancelled; NULL while there is none */
  AdwToast *offer;
  guint offer_timer;
};

G_DEFINE_FINAL_TYPE (ScShell, sc_shell, G_TYPE_OBJECT)

GtkWindow *
sc_shell_get_window (ScShell *self)
{
  return self->window;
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

static AdwToast *
new_toast (const char *text)
{
  g_autofree char *markup = g_markup_escape_text (text, -1);
  AdwToast *toast = adw_toast_new (markup);

  /* Toasts queue, so a short one must not hold up the next. */
  adw_toast_set_timeout (toast, 2 + g_utf8_strlen (text, -1) / LETTERS_A_SECOND);
  g_object_set_data_full (G_OBJECT (toast), "text", g_strdup (text), g_free);
  return toast;
}

static void
mark_dismissed (GObject *toast)
{
  g_object_set_data (toast, "showing", NULL);
}

static void
show_toast (ScShell *self, AdwToast *toast)
{
  g_debug ("toast %s", (const char *) g_object_get_data (G_OBJECT (toast), "text"));
  g_object_set_data (G_OBJECT (toast), "showing", toast);
  g_signal_connect (toast, "dismissed", G_CALLBACK (mark_dismissed), NULL);
  adw_toast_overlay_add_toast (self->toasts, g_object_ref (toast));
}

static void
withdraw_toast (AdwToast **toast)
{
  if (*toast != NULL && g_object_get_data (G_OBJECT (*toast), "showing") != NULL)
    adw_toast_dismiss (*toast);
  g_clear_object (toast);
}

void
sc_shell_toast (ScShell *self, const char *text)
{
  g_autoptr (AdwToast) toast = new_toast (text);

  if (self->window != NULL)
    show_toast (self, toast);
}

void
sc_shell_show_note (ScShell *self, const char *text)
{
  withdraw_toast (&self->note);
  if (text == NULL)
    return;
  self->note = new_toast (text);
  show_toast (self, self->note);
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
  withdraw_toast (&self->offer);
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
  show_toast (self, self->offer);
}

GCancellable *
sc_shell_offer_cancel (ScShell *self, const char *text)
{
  if (self->cancellable != NULL)
    return self->cancellable;

  self->cancellable = g_cancellable_new ();
  self->offer = new_toast (text);
  g_object_set (self->offer, "timeout", 0, "priority", ADW_TOAST_PRIORITY_HIGH, "button-label",
                _ ("_Cancel"), "action-name", "win.cancel", NULL);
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

/* Left to itself, the overlay would take Escape to hide the offer, and the work would go on. */
static gboolean
on_escape (GtkWidget *toasts, GVariant *arguments G_GNUC_UNUSED, gpointer data)
{
  ScShell *self = data;
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (toasts));

  if (self->cancellable == NULL || GTK_IS_EDITABLE (focus)
      || (focus != NULL && GTK_IS_POPOVER (gtk_widget_get_native (focus))))
    return GDK_EVENT_PROPAGATE;
  sc_shell_cancel (self);
  return GDK_EVENT_STOP;
}

static void
catch_escape (ScShell *self)
{
  GtkEventController *keys = gtk_shortcut_controller_new ();

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Escape, 0),
                        gtk_callback_action_new (on_escape, self, NULL)));
  gtk_widget_add_controller (GTK_WIDGET (self->toasts), keys);
}

void
sc_shell_close (ScShell *self)
{
  withdraw_offer (self);
  withdraw_toast (&self->note);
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
sc_shell_new (ScWorkspace *workspace, ScEditor *editor, AdwToastOverlay *toasts,
              GtkSpinner *spinner)
{
  ScShell *self = g_object_new (SC_TYPE_SHELL, NULL);

  self->workspace = g_object_ref (workspace);
  self->window = GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (editor)));
  self->editor = editor;
  self->toasts = toasts;
  self->spinner = spinner;
  catch_escape (self);
  g_signal_connect_object (workspace, "notice", G_CALLBACK (sc_shell_toast), self,
                           G_CONNECT_SWAPPED);
  return self;
}
