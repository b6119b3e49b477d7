#include "config.h"

#include "ui/window/recent.h"

#include <glib/gi18n.h>

#include "app/workspace/autosave.h"
#include "ui/menu.h"
#include "ui/preferences.h"

#define MOST_UNSAVED 30

static void
offer_restore (GtkButton *button, const char *name, const char *uri)
{
  g_autofree char *label = g_strdup_printf (_ ("Restore “%s”"), name);

  gtk_button_set_label (button, label);
  gtk_label_set_ellipsize (GTK_LABEL (gtk_button_get_child (button)), PANGO_ELLIPSIZE_MIDDLE);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", uri);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.open-uri");
}

void
sc_recent_list_unsaved (GMenu *menu, GtkButton *restore_button)
{
  g_auto (GStrv) paths = sc_autosave_list ();

  g_menu_remove_all (menu);
  gtk_widget_set_visible (GTK_WIDGET (restore_button), paths[0] != NULL);
  for (int i = 0; paths[i] != NULL && i < MOST_UNSAVED; i++)
    {
      g_autoptr (GDateTime) time = sc_autosave_read_time (paths[i]);
      g_autofree char *name = sc_autosave_describe (paths[i]);
      g_autofree char *when = g_date_time_format (time, "%x %R");
      g_autofree char *label = g_strdup_printf ("%s (%s)", name, when);
      g_autofree char *uri = g_filename_to_uri (paths[i], NULL, NULL);

      sc_menu_append_text (menu, label, "win.open-uri", g_variant_new_string (uri));
      if (i == 0)
        offer_restore (restore_button, name, uri);
    }
}

void
sc_recent_list_files (GMenu *menu)
{
  g_auto (GStrv) recent = g_settings_get_strv (sc_preferences (), "recent-files");

  g_menu_remove_all (menu);
  for (GStrv uri = recent; *uri != NULL; uri++)
    {
      g_autofree char *path = g_filename_from_uri (*uri, NULL, NULL);
      g_autofree char *name = g_filename_display_basename (path != NULL ? path : *uri);

      sc_menu_append_text (menu, name, "win.open-uri", g_variant_new_string (*uri));
    }
}
