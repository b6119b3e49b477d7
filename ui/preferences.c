#include "config.h"

#include "ui/preferences.h"

#include "app/init.h"

#define MOST_RECENT_FILES 10

/* A build folder, and a prefix that XDG_DATA_DIRS does not list, have the schema near the program.
 */
static GSettingsSchema *
find_schema (void)
{
  static const char *const places[] = { "../data", "../share/glib-2.0/schemas" };
  GSettingsSchema *schema = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (places) && schema == NULL; i++)
    {
      g_autofree char *folder = sc_find_beside_program (places[i]);
      g_autoptr (GSettingsSchemaSource) source =
          folder != NULL ? g_settings_schema_source_new_from_directory (folder, NULL, FALSE, NULL)
                         : NULL;

      schema = source != NULL ? g_settings_schema_source_lookup (source, SC_APP_ID, FALSE) : NULL;
    }
  if (schema == NULL && g_settings_schema_source_get_default () != NULL)
    schema =
        g_settings_schema_source_lookup (g_settings_schema_source_get_default (), SC_APP_ID, TRUE);
  return schema;
}

GSettings *
sc_preferences (void)
{
  static GSettings *settings;

  if (settings == NULL)
    {
      g_autoptr (GSettingsSchema) schema = find_schema ();

      settings = schema != NULL ? g_settings_new_full (schema, NULL, NULL) : NULL;
    }
  return settings;
}

void
sc_preferences_add_recent (const char *path)
{
  g_autofree char *uri = g_filename_to_uri (path, NULL, NULL);
  g_auto (GStrv) earlier = g_settings_get_strv (sc_preferences (), "recent-files");
  const char *recent[MOST_RECENT_FILES + 1] = { uri };

  for (int i = 0, count = 1; earlier[i] != NULL && count < MOST_RECENT_FILES; i++)
    if (g_strcmp0 (earlier[i], uri) != 0)
      recent[count++] = earlier[i];
  g_settings_set_strv (sc_preferences (), "recent-files", recent);
}

static void
follow_folder (ScInstaller *installer)
{
  g_autofree char *folder = NULL;

  g_settings_get (sc_preferences (), "model-folder", "^ay", &folder);
  sc_installer_set_folder (installer, folder);
}

ScInstaller *
sc_preferences_get_installer (void)
{
  static ScInstaller *installer;

  if (installer == NULL)
    {
      installer = sc_installer_new (NULL);
      g_signal_connect_swapped (sc_preferences (), "changed::model-folder",
                                G_CALLBACK (follow_folder), installer);
      follow_folder (installer);
    }
  return installer;
}
