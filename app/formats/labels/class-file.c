#include "config.h"

#include "app/formats/labels/class-file.h"

#include <glib/gi18n-lib.h>

#include "app/document/object.h"
#include "app/error.h"
#include "app/io/io.h"
#include "app/io/text.h"
#include "gpu/labels/labels.h"

GStrv
sc_class_file_parse (GBytes *contents, GError **error)
{
  g_autofree char *text = sc_text_decode (contents, error);
  if (text == NULL)
    return NULL;

  g_auto (GStrv) lines = sc_text_split_lines (text);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (int i = 0; lines[i] != NULL; i++)
    {
      char *name = sc_tidy_name (lines[i]);

      if (name == NULL)
        continue;
      g_strv_builder_add (names, name);
      if (!g_hash_table_add (seen, name))
        {
          sc_fail (error, _ ("Line %d repeats the class “%s”"), i + 1, name);
          return NULL;
        }
    }
  if (g_hash_table_size (seen) > 0 && g_hash_table_size (seen) < SC_MAX_OBJECTS)
    return g_strv_builder_end (names);
  sc_fail (error, _ ("It must have from 1 to 65,534 class names"));
  return NULL;
}

GStrv
sc_class_file_load (const char *path, GError **error)
{
  g_autoptr (GBytes) contents = sc_read_file (path, error);
  GStrv names = contents != NULL ? sc_class_file_parse (contents, error) : NULL;

  if (names == NULL)
    sc_error_name_file (error, path);
  return names;
}
