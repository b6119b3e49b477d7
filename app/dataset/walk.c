#include "app/dataset/walk.h"

#include "app/io/io.h"

/* `seen` has the folders so far, since links may lead in a circle. For NULL none is entered. */
static void
add_files (GPtrArray *files, const char *folder, GHashTable *seen, GPtrArray *problems)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GDir) directory = g_dir_open (folder, 0, &error);

  if (directory == NULL && problems != NULL)
    g_ptr_array_add (problems, g_strdup (error->message));
  for (const char *name; directory != NULL && (name = g_dir_read_name (directory)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (*name == '.')
        continue;
      /* A link to a file that was not fetched yet must not pass for no file. */
      if (g_file_test (path, G_FILE_TEST_IS_REGULAR) || !g_file_test (path, G_FILE_TEST_EXISTS))
        g_ptr_array_add (files, g_steal_pointer (&path));
      else if (seen != NULL && g_hash_table_add (seen, sc_file_identity (path)))
        add_files (files, path, seen, problems);
    }
}

static int
compare_paths (gconstpointer one, gconstpointer other)
{
  return strcmp (*(char *const *) one, *(char *const *) other);
}

static GPtrArray *
list_files (const char *folder, GHashTable *seen, GPtrArray *problems)
{
  GPtrArray *files = g_ptr_array_new_with_free_func (g_free);

  add_files (files, folder, seen, problems);
  g_ptr_array_sort (files, compare_paths);
  return files;
}

GPtrArray *
sc_walk (const char *folder, const char *skipped, GPtrArray *problems)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  g_hash_table_add (seen, sc_file_identity (folder));
  if (skipped != NULL)
    g_hash_table_add (seen, sc_file_identity (skipped));
  return list_files (folder, seen, problems);
}

GPtrArray *
sc_walk_flat (const char *folder)
{
  return list_files (folder, NULL, NULL);
}

gboolean
sc_path_has_extension (const char *path, const char *extension)
{
  const char *dot = strrchr (path, '.');

  return dot != NULL && g_ascii_strcasecmp (dot, extension) == 0;
}
