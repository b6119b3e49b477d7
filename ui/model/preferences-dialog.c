#include "config.h"

#include "ui/model/preferences-dialog.h"

#include <glib/gi18n.h>

#include "app/model/cache.h"
#include "ui/dialogs.h"
#include "ui/model/model-card.h"
#include "ui/preferences.h"

struct _ScPreferencesDialog
{
  AdwPreferencesWindow parent_instance;

  AdwPreferencesGroup *model;
  AdwActionRow *folder, *cache;
  GtkWidget *reset, *clear;
};

G_DEFINE_FINAL_TYPE (ScPreferencesDialog, sc_preferences_dialog, ADW_TYPE_PREFERENCES_WINDOW)

static void
show_folder (ScPreferencesDialog *self)
{
  const char *chosen = sc_installer_get_status (sc_preferences_get_installer ())->folder;
  g_autofree char *folder = sc_model_folder (chosen), *shown = g_filename_display_name (folder);
  g_autofree char *markup = g_markup_escape_text (shown, -1);

  adw_action_row_set_subtitle (self->folder, markup);
  gtk_widget_set_visible (self->reset, *chosen != '\0');
}

static void
show_cache (ScPreferencesDialog *self)
{
  goffset size = sc_cache_measure (sc_embedding_cache ());
  g_autofree char *used = g_format_size (size),
                  *limit = g_format_size (sc_embedding_cache ()->limit);
  g_autofree char *text = g_strdup_printf (_ ("%s of %s"), used, limit);

  adw_action_row_set_subtitle (self->cache, text);
  gtk_widget_set_sensitive (self->clear, size > 0);
}

static void
on_folder_chosen (GFile *folder, gpointer data G_GNUC_UNUSED)
{
  g_settings_set (sc_preferences (), "model-folder", "^ay", g_file_peek_path (folder));
}

static void
on_choose_folder (ScPreferencesDialog *self)
{
  sc_dialog_folder (GTK_WINDOW (self), _ ("Model Folder"), on_folder_chosen, NULL);
}

static void
on_reset_folder (void)
{
  g_settings_reset (sc_preferences (), "model-folder");
}

static void
on_clear_cache (ScPreferencesDialog *self)
{
  sc_cache_clear (sc_embedding_cache ());
  show_cache (self);
}

static void
sc_preferences_dialog_class_init (ScPreferencesDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/seedcut/Seedcut/model/preferences-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, ScPreferencesDialog, model);
  gtk_widget_class_bind_template_child (widget_class, ScPreferencesDialog, folder);
  gtk_widget_class_bind_template_child (widget_class, ScPreferencesDialog, cache);
  gtk_widget_class_bind_template_child (widget_class, ScPreferencesDialog, reset);
  gtk_widget_class_bind_template_child (widget_class, ScPreferencesDialog, clear);
  gtk_widget_class_bind_template_callback (widget_class, on_choose_folder);
  gtk_widget_class_bind_template_callback (widget_class, on_reset_folder);
  gtk_widget_class_bind_template_callback (widget_class, on_clear_cache);
}

static void
sc_preferences_dialog_init (ScPreferencesDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  adw_preferences_group_add (self->model, sc_model_card_new (FALSE));
  g_signal_connect_object (sc_preferences_get_installer (), "replaced", G_CALLBACK (show_folder),
                           self, G_CONNECT_SWAPPED);
  show_folder (self);
  show_cache (self);
}

void
sc_preferences_dialog_present (GtkWindow *parent)
{
  GtkWindow *dialog = g_object_new (SC_TYPE_PREFERENCES_DIALOG, "transient-for", parent, NULL);

  sc_dialog_fit (dialog);
  gtk_window_present (dialog);
}
