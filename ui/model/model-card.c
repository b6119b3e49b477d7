#include "config.h"

#include "ui/model/model-card.h"

#include <glib/gi18n.h>

#include "app/model/download.h"
#include "ui/dialogs.h"
#include "ui/preferences.h"

struct _ScModelCard
{
  GtkBox parent_instance;

  gboolean is_offer;

  GtkLabel *description, *failure;
  GtkProgressBar *progress;
  GtkWidget *decline, *cancel, *remove, *download;
};

G_DEFINE_FINAL_TYPE (ScModelCard, sc_model_card, GTK_TYPE_BOX)

static const ScInstallerStatus *
get_status (void)
{
  return sc_installer_get_status (sc_preferences_get_installer ());
}

static char *
describe (gboolean installed)
{
  const ScModelInfo *model = sc_model_info ();
  g_autofree char *size = g_format_size (model->size);
  g_autofree char *source = g_utf8_make_valid (sc_model_endpoint (), -1);

  if (installed)
    return g_strdup (_ ("The model is installed, and new images use it."));
  return g_strdup_printf (
      _ ("This takes the model %s by %s (%s license): a download of %s from %s. "
         "Your images stay on this computer."),
      model->name, model->publisher, model->license, size, source);
}

static void
show_progress (ScModelCard *self, const ScInstallerStatus *status)
{
  g_autofree char *done = g_format_size (status->done),
                  *total = g_format_size (sc_model_info ()->size);
  g_autofree char *text = g_strdup_printf (_ ("%s of %s"), done, total);

  gtk_widget_set_visible (GTK_WIDGET (self->progress),
                          status->downloading || (status->done > 0 && !status->installed));
  gtk_progress_bar_set_fraction (self->progress, (double) status->done / sc_model_info ()->size);
  gtk_progress_bar_set_text (self->progress, text);
}

static void
refresh (ScModelCard *self)
{
  const ScInstallerStatus *status = get_status ();
  gboolean is_wanted = !status->installed && !status->downloading;
  gboolean is_shown =
      !self->is_offer
      || (!status->installed && g_settings_get_boolean (sc_preferences (), "offer-model"));
  g_autofree char *description = describe (status->installed);

  gtk_widget_set_visible (GTK_WIDGET (self), is_shown);
  gtk_label_set_text (self->description, description);
  show_progress (self, status);
  gtk_label_set_text (self->failure, status->failure);
  gtk_widget_set_visible (GTK_WIDGET (self->failure), status->failure != NULL);
  gtk_widget_set_visible (self->decline, is_wanted && self->is_offer);
  gtk_widget_set_visible (self->cancel, status->downloading);
  gtk_widget_set_visible (self->remove, !status->downloading && !self->is_offer
                                            && (status->installed || status->done > 0));
  gtk_widget_set_visible (self->download, is_wanted);
  gtk_button_set_label (GTK_BUTTON (self->download),
                        status->done > 0 ? _ ("Resume _Download") : _ ("_Download"));
  g_debug ("model offered=%d installed=%d downloading=%d done=%" G_GOFFSET_FORMAT " %s",
           self->is_offer && is_shown, status->installed, status->downloading, status->done,
           status->failure != NULL ? status->failure : "");
}

static void
on_declined (void)
{
  g_settings_set_boolean (sc_preferences (), "offer-model", FALSE);
}

static void
on_download (void)
{
  sc_installer_download (sc_preferences_get_installer ());
}

static void
on_cancelled (void)
{
  sc_installer_cancel (sc_preferences_get_installer ());
}

static void
on_remove_answered (const char *response, gpointer data G_GNUC_UNUSED)
{
  if (!g_str_equal (response, "accept"))
    return;
  on_declined ();
  sc_installer_remove (sc_preferences_get_installer ());
}

static void
on_remove (ScModelCard *self)
{
  g_autofree char *path = sc_model_path (get_status ()->folder),
                  *shown = g_filename_display_name (path);
  g_autofree char *message =
      g_strdup_printf (_ ("This deletes %s. Saved projects keep their objects."), shown);

  sc_dialog_ask (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))), _ ("Remove the Model?"),
                 message, NULL, _ ("_Remove"), on_remove_answered, NULL);
}

static void
sc_model_card_class_init (ScModelCardClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/seedcut/Seedcut/model/model-card.ui");
  gtk_widget_class_bind_template_child (widget_class, ScModelCard, description);
  gtk_widget_class_bind_template_child (widget_class, ScModelCard, failure);
  gtk_widget_class_bind_template_child (widget_class, ScModelCard, progress);
  gtk_widget_class_bind_template_child (widget_class, ScModelCard, decline);
  gtk_widget_class_bind_template_child (widget_class, ScModelCard, cancel);
  gtk_widget_class_bind_template_child (widget_class, ScModelCard, remove);
  gtk_widget_class_bind_template_child (widget_class, ScModelCard, download);
  gtk_widget_class_bind_template_callback (widget_class, on_declined);
  gtk_widget_class_bind_template_callback (widget_class, on_download);
  gtk_widget_class_bind_template_callback (widget_class, on_cancelled);
  gtk_widget_class_bind_template_callback (widget_class, on_remove);
}

static void
sc_model_card_init (ScModelCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
sc_model_card_new (gboolean is_offer)
{
  ScModelCard *self = g_object_new (SC_TYPE_MODEL_CARD, NULL);

  self->is_offer = is_offer;
  g_signal_connect_object (sc_preferences_get_installer (), "changed", G_CALLBACK (refresh), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (sc_preferences (), "changed::offer-model", G_CALLBACK (refresh), self,
                           G_CONNECT_SWAPPED);
  refresh (self);
  return GTK_WIDGET (self);
}
