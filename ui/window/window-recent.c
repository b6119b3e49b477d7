/* The lists of unsaved work and of recent files. */

#include "config.h"

#include <glib/gi18n.h>

#include "ui/preferences.h"
#include "ui/window/window-private.h"

#define MOST_UNSAVED 10

static void
append_file (GMenu *menu, const char *name, const char *uri)
{
  g_autoptr (GString) label = g_string_new (name);

  /* A single underscore would mark a mnemonic. */
  g_string_replace (label, "_", "__", 0);

  g_autoptr (GMenuItem) item = g_menu_item_new (label->str, NULL);

  g_menu_item_set_action_and_target (item, "win.open-uri", "s", uri);
  g_menu_append_item (menu, item);
}

static void
offer_restore (ScWindow *self, const char *name, const char *uri)
{
  g_autofree char *label = g_strdup_printf (_ ("Restore “%s”"), name);

  gtk_button_set_label (self->restore_button, label);
  gtk_label_set_ellipsize (GTK_LABEL (gtk_button_get_child (self->restore_button)),
                           PANGO_ELLIPSIZE_MIDDLE);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (self->restore_button), "s", uri);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->restore_button), "win.open-uri");
}

void
sc_window_update_recent (ScWindow *self)
{
  g_auto (GStrv) unsaved = sc_store_list_autosaves ();
  g_auto (GStrv) recent = g_settings_get_strv (sc_preferences (), "recent-files");

  g_menu_remove_all (self->unsaved_menu);
  g_menu_remove_all (self->recent_menu);
  gtk_widget_set_visible (GTK_WIDGET (self->restore_button), unsaved[0] != NULL);
  for (int i = 0; unsaved[i] != NULL && i < MOST_UNSAVED; i++)
    {
      g_autofree char *name = sc_store_describe_autosave (unsaved[i]),
                      *uri = g_filename_to_uri (unsaved[i], NULL, NULL);

      append_file (self->unsaved_menu, name, uri);
      if (i == 0)
        offer_restore (self, name, uri);
    }
  for (GStrv uri = recent; *uri != NULL; uri++)
    {
      g_autofree char *path = g_filename_from_uri (*uri, NULL, NULL);
      g_autofree char *name = g_filename_display_basename (path != NULL ? path : *uri);

      append_file (self->recent_menu, name, *uri);
    }
}
