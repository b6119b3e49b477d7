#include "config.h"

#include "app/io/io.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <linux/magic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "app/error.h"
#include "gpu/core/host-memory.h"

/* Larger files are mapped, so that refusing one from its header costs neither time nor memory. */
#define MAP_FROM_BYTES (64 << 20)
/* As in Linux. */
#define MOST_LINKS 40

static GBytes *
read_contents (const char *path, gboolean map, GError **error)
{
  g_autoptr (GError) problem = NULL;
  g_autoptr (GMappedFile) mapped = map ? g_mapped_file_new (path, FALSE, &problem) : NULL;
  char *contents = NULL;
  gsize size = 0;

  if (mapped != NULL)
    return g_mapped_file_get_bytes (mapped);
  if (!map && g_file_get_contents (path, &contents, &size, &problem))
    return g_bytes_new_take (contents, size);
  if (g_error_matches (problem, G_FILE_ERROR, G_FILE_ERROR_NOMEM))
    sc_fail_memory (error);
  else
    g_propagate_error (error, g_steal_pointer (&problem));
  return NULL;
}

/* Returns NULL if memory is short. */
static gpointer
read_standard_input (gpointer data G_GNUC_UNUSED)
{
  g_autoptr (GOutputStream) all = g_memory_output_stream_new (NULL, 0, g_try_realloc, g_free);
  char part[1 << 16];

  for (gsize size; (size = fread (part, 1, sizeof part, stdin)) > 0;)
    if (!g_output_stream_write_all (all, part, size, NULL, NULL, NULL)
        || !sc_host_can_spare (g_seekable_tell (G_SEEKABLE (all))))
      return NULL;
  g_output_stream_close (all, NULL, NULL);
  return g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (all));
}

/* It can be read only once, and is asked for again for each image of a batch. */
static GBytes *
get_standard_input (GError **error)
{
  static GOnce once = G_ONCE_INIT;
  GBytes *contents = g_once (&once, read_standard_input, NULL);

  if (contents == NULL)
    sc_fail_memory (error);
  else if (g_bytes_get_size (contents) == 0)
    sc_fail (error, _ ("The file is empty"));
  else
    return g_bytes_ref (contents);
  return NULL;
}

gboolean
sc_is_standard_stream (const char *path)
{
  return g_strcmp0 (path, "-") == 0;
}

GBytes *
sc_read_file (const char *path, GError **error)
{
  GStatBuf status;

  if (sc_is_standard_stream (path))
    return get_standard_input (error);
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

/* Such a link stands for an open file, whatever name it shows. */
static gboolean
is_link_to_descriptor (const char *folder)
{
  struct statfs system;

  return statfs (folder, &system) == 0 && system.f_type == PROC_SUPER_MAGIC;
}

char *
sc_path_follow_links (const char *path)
{
  g_autofree char *current = g_strdup (path);

  for (int i = 0; i < MOST_LINKS; i++)
    {
      g_autofree char *target = g_file_read_link (current, NULL),
                      *folder = g_path_get_dirname (current);

      if (target == NULL || is_link_to_descriptor (folder))
        break;
      g_free (current);
      current =
          g_path_is_absolute (target) ? g_strdup (target) : g_build_filename (folder, target, NULL);
    }
  return g_steal_pointer (&current);
}

/* Where the file would be once its folders are made. */
static char *
resolve (const char *path)
{
  g_autofree char *followed = sc_path_follow_links (path);
  g_auto (GStrv) names = g_strsplit (followed, G_DIR_SEPARATOR_S, -1);
  char *reached =
      g_path_is_absolute (followed) ? g_strdup (G_DIR_SEPARATOR_S) : g_get_current_dir ();

  for (GStrv name = names; *name != NULL; name++)
    {
      g_autofree char *folder = reached, *next = g_canonicalize_filename (*name, folder);

      if ((reached = realpath (next, NULL)) == NULL)
        reached = g_steal_pointer (&next);
    }
  return reached;
}

static char *
identify (const GStatBuf *status)
{
  return g_strdup_printf ("%lu:%lu", (gulong) status->st_dev, (gulong) status->st_ino);
}

char *
sc_file_identity (const char *path)
{
  GStatBuf status;

  if (g_stat (path, &status) == 0)
    return identify (&status);

  g_autofree char *resolved = resolve (path);

  return g_stat (resolved, &status) == 0 ? identify (&status) : g_steal_pointer (&resolved);
}

char *
sc_descriptor_identity (int descriptor)
{
  GStatBuf status;

  /* A terminal or a socket serves both ways at once. */
  return fstat (descriptor, &status) == 0 && (S_ISREG (status.st_mode) || S_ISFIFO (status.st_mode))
             ? identify (&status)
             : g_strdup_printf ("%d", descriptor);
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
