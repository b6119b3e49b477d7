#include "app/folder/listing.h"

#include <gio/gio.h>
#include <stdlib.h>

#include "app/formats/image/decode.h"
#include "app/io/io.h"

#define SOURCE_ATTRIBUTE "xattr::seedcut.source"
/* The names that Seedcut suggests, which also hold where attributes are lost. */
#define SUGGESTED_NAME "^(.+?)-(cutout|processed|mask|matte|labels|class-labels|strokes)\\.[a-z]+$"

typedef struct
{
  char *key, *name;
} Sorted;

/* The name itself parts those that collate alike. */
static int
compare (const void *first, const void *second)
{
  const Sorted *one = first, *other = second;
  int order = strcmp (one->key, other->key);

  return order != 0 ? order : strcmp (one->name, other->name);
}

void
sc_folder_sort (GStrv names)
{
  guint count = g_strv_length (names);
  g_autofree Sorted *sorted = g_new (Sorted, count + 1);

  for (guint i = 0; i < count; i++)
    {
      g_autofree char *shown = g_filename_display_name (names[i]);

      sorted[i] = (Sorted){ g_utf8_collate_key_for_filename (shown, -1), names[i] };
    }
  qsort (sorted, count, sizeof *sorted, compare);
  for (guint i = 0; i < count; i++)
    {
      names[i] = sorted[i].name;
      g_free (sorted[i].key);
    }
}

/* A digest, since an attribute is text and a name need not be. */
static char *
digest_stem (const char *name)
{
  g_autofree char *stem = sc_path_stem (name);

  return g_compute_checksum_for_string (G_CHECKSUM_MD5, stem, -1);
}

void
sc_folder_note_export (const char *path, const char *image_path)
{
  if (path == NULL || image_path == NULL)
    return;

  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *source = digest_stem (image_path);

  g_file_set_attribute_string (file, SOURCE_ATTRIBUTE, source, G_FILE_QUERY_INFO_NONE, NULL, NULL);
}

void
sc_folder_note_exports (const GPtrArray *paths, const char *image_path)
{
  for (guint i = 0; i < paths->len; i++)
    sc_folder_note_export (paths->pdata[i], image_path);
}

/* The digest of the stem of the image that a file was made of, or NULL. */
static char *
find_source (GFileInfo *info, const GRegex *suggested)
{
  g_autoptr (GMatchInfo) match = NULL;

  if (g_file_info_has_attribute (info, SOURCE_ATTRIBUTE))
    return g_strdup (g_file_info_get_attribute_string (info, SOURCE_ATTRIBUTE));
  if (!g_regex_match (suggested, g_file_info_get_name (info), 0, &match))
    return NULL;

  g_autofree char *stem = g_match_info_fetch (match, 1);
  return g_compute_checksum_for_string (G_CHECKSUM_MD5, stem, -1);
}

/* Fills `sources` with each image's name and what find_source() says of it. */
static gboolean
read_folder (const char *folder, GHashTable *sources, GError **error)
{
  g_autoptr (GFile) directory = g_file_new_for_path (folder);
  g_autoptr (GRegex) suggested =
      g_regex_new (SUGGESTED_NAME, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
  g_autoptr (GFileEnumerator) children =
      g_file_enumerate_children (directory, "standard::name,standard::type," SOURCE_ATTRIBUTE,
                                 G_FILE_QUERY_INFO_NONE, NULL, error);
  GFileInfo *info = NULL;

  while (children != NULL && g_file_enumerator_iterate (children, &info, NULL, NULL, error))
    {
      if (info == NULL)
        return TRUE;
      if (g_file_info_get_file_type (info) == G_FILE_TYPE_REGULAR
          && sc_is_image_name (g_file_info_get_name (info)))
        g_hash_table_insert (sources, g_strdup (g_file_info_get_name (info)),
                             find_source (info, suggested));
    }
  return FALSE;
}

GStrv
sc_folder_list (const char *folder, GError **error)
{
  g_autoptr (GHashTable) sources = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GHashTable) stems = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GStrvBuilder) kept = g_strv_builder_new ();
  GHashTableIter iter;
  gpointer name = NULL, source = NULL;

  if (!read_folder (folder, sources, error))
    return NULL;
  /* An export may share its source's stem, and must not stand in for it. */
  for (g_hash_table_iter_init (&iter, sources); g_hash_table_iter_next (&iter, &name, &source);)
    {
      g_autofree char *stem = digest_stem (name);

      if (g_strcmp0 (stem, source) != 0)
        g_hash_table_add (stems, g_steal_pointer (&stem));
    }
  for (g_hash_table_iter_init (&iter, sources); g_hash_table_iter_next (&iter, &name, &source);)
    if (source == NULL || !g_hash_table_contains (stems, source))
      g_strv_builder_add (kept, name);

  GStrv names = g_strv_builder_end (kept);
  sc_folder_sort (names);
  return names;
}
