#include "config.h"

#include "app/io/io.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "app/error.h"

/* Larger files are mapped, so that refusing one from its header costs neither time nor memory. */
#define MAP_FROM_BYTES (64 << 20)

static GBytes *
read_contents (const char *path, gboolean map, GError **error)
{
  if (map)
    {
      g_autoptr (GMappedFile) mapped = g_mapped_file_new (path, FALSE, error);
      return mapped != NULL ? g_mapped_file_get_bytes (mapped) : NULL;
    }

  char *contents = NULL;
  gsize size = 0;
  return g_file_get_contents (path, &contents, &size, error) ? g_bytes_new_take (contents, size)
                                                             : NULL;
}

GBytes *
sc_read_file (const char *path, GError **error)
{
  GStatBuf status;

  if (g_stat (path, &status) != 0 || g_access (path, R_OK) != 0)
    sc_fail (error, "%s", g_strerror (errno));
  else if (S_ISDIR (status.st_mode))
    sc_fail (error, _ ("This is a folder, not a file"));
  else if (S_ISCHR (status.st_mode) || S_ISBLK (status.st_mode))
    sc_fail (error, _ ("This is a device, not a file"));
  else
    {
      g_autoptr (GBytes) contents = read_contents (path, status.st_size >= MAP_FROM_BYTES, error);
      if (contents == NULL || g_bytes_get_size (contents) > 0)
        return g_steal_pointer (&contents);
      sc_fail (error, _ ("The file is empty"));
    }
  return NULL;
}

char *
sc_file_identity (const char *path)
{
  GStatBuf status;

  if (g_stat (path, &status) == 0)
    return g_strdup_printf ("%lu:%lu", (gulong) status.st_dev, (gulong) status.st_ino);
  return g_canonicalize_filename (path, NULL);
}

gboolean
sc_same_file (const char *path, const char *other)
{
  g_autofree char *one = sc_file_identity (path), *two = sc_file_identity (other);

  return g_str_equal (one, two);
}

char *
sc_path_stem (const char *path)
{
  char *name = g_path_get_basename (path), *dot = strrchr (name, '.');

  if (dot != NULL && dot != name)
    *dot = '\0';
  return name;
}

char *
sc_path_relative (const char *from, const char *path)
{
  g_auto (GStrv) folders = g_strsplit (from, G_DIR_SEPARATOR_S, -1);
  g_auto (GStrv) parts = g_strsplit (path, G_DIR_SEPARATOR_S, -1);
  GString *way = g_string_new (NULL);
  int shared = 0;

  while (folders[shared] != NULL && parts[shared + 1] != NULL
         && g_str_equal (folders[shared], parts[shared]))
    shared++;
  for (int i = shared; folders[i] != NULL; i++)
    if (folders[i][0] != '\0')
      g_string_append (way, "../");
  for (int i = shared; parts[i] != NULL; i++)
    g_string_append_printf (way, "%s%s", parts[i], parts[i + 1] != NULL ? "/" : "");
  return g_string_free (way, FALSE);
}

gsize
sc_byte_order_mark_size (const char *text, gsize size)
{
  return size >= 3 && memcmp (text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

gboolean
sc_make_folder (const char *path, GError **error)
{
  if (g_mkdir_with_parents (path, 0777) == 0)
    return TRUE;
  sc_fail (error, _ ("Cannot make the folder: %s"), g_strerror (errno));
  sc_error_name_file (error, path);
  return FALSE;
}
