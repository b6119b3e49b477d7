#include "app/workspace/local-file.h"

#include <glib/gstdio.h>

ScLocalFile *
sc_local_file_new (GFile *file, GCancellable *cancellable, GError **error)
{
  g_autoptr (ScLocalFile) local = g_new0 (ScLocalFile, 1);

  local->path = g_file_get_path (file);
  if (local->path != NULL)
    return g_steal_pointer (&local);
  local->folder = g_dir_make_tmp ("seedcut-XXXXXX", error);
  if (local->folder == NULL)
    return NULL;

  g_autofree char *name = g_file_get_basename (file), *shown = g_file_get_parse_name (file);
  g_autofree char *last_part = g_path_get_basename (name != NULL ? name : "");

  local->path = g_build_filename (local->folder, last_part, NULL);

  g_autoptr (GFile) copy = g_file_new_for_path (local->path);

  if (g_file_copy (file, copy, G_FILE_COPY_TARGET_DEFAULT_PERMS, cancellable, NULL, NULL, error))
    return g_steal_pointer (&local);
  g_prefix_error (error, "%s: ", shown);
  return NULL;
}

void
sc_local_file_free (ScLocalFile *local)
{
  if (local->folder != NULL)
    {
      g_unlink (local->path);
      g_rmdir (local->folder);
    }
  g_free (local->folder);
  g_free (local->path);
  g_free (local);
}

void
sc_local_file_hide_folder (const ScLocalFile *local, GError **error)
{
  if (local->folder == NULL || error == NULL || *error == NULL)
    return;

  g_autofree char *prefix = g_strconcat (local->folder, G_DIR_SEPARATOR_S, NULL);
  GString *message = g_string_new ((*error)->message);

  g_string_replace (message, prefix, "", 0);
  g_free ((*error)->message);
  (*error)->message = g_string_free (message, FALSE);
}
