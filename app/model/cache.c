/* An entry is a file that is named after its key's hash, and holds the value and then a digest. Its
 * modification time is when it was last used. */
#include "app/model/cache.h"

#include <fcntl.h>
#include <glib/gstdio.h>

#define EMBEDDING_LIMIT ((goffset) 512 << 20)
/* MD5 is GLib's quickest, and only has to notice damage. */
#define DIGEST_SIZE 16

typedef struct
{
  char *path;
  goffset size;
  gint64 used; /* in nanoseconds */
} Entry;

const ScCache *
sc_embedding_cache (void)
{
  static ScCache cache = { .limit = EMBEDDING_LIMIT };

  if (g_once_init_enter (&cache.folder))
    g_once_init_leave (&cache.folder,
                       g_build_filename (g_get_user_cache_dir (), "seedcut", "embeddings", NULL));
  return &cache;
}

static char *
path_of (const ScCache *cache, const char *key)
{
  g_autofree char *name = g_compute_checksum_for_string (G_CHECKSUM_SHA256, key, -1);

  return g_build_filename (cache->folder, name, NULL);
}

static void
compute_digest (const char *key, const guint8 *value, gsize size, guint8 digest[DIGEST_SIZE])
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_MD5);

  g_checksum_update (checksum, (const guint8 *) key, -1);
  g_checksum_update (checksum, value, (gssize) size);
  g_checksum_get_digest (checksum, digest, &(gsize){ DIGEST_SIZE });
}

/* The kernel's own stamps only change every few milliseconds. */
static void
mark_as_used (const char *path)
{
  struct timespec now;

  clock_gettime (CLOCK_REALTIME, &now);
  utimensat (AT_FDCWD, path, (struct timespec[]){ now, now }, 0);
}

static void
clear_entry (gpointer entry)
{
  g_free (((Entry *) entry)->path);
}

static int
compare_newest_first (gconstpointer one, gconstpointer other)
{
  gint64 first = ((const Entry *) one)->used, second = ((const Entry *) other)->used;

  return (first < second) - (first > second);
}

/* With the temporary files of writers, so that those of a crash go in their turn. */
static GArray *
list_entries (const ScCache *cache)
{
  g_autoptr (GDir) folder = g_dir_open (cache->folder, 0, NULL);
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (Entry));

  g_array_set_clear_func (entries, clear_entry);
  for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;)
    {
      g_autofree char *path = g_build_filename (cache->folder, name, NULL);
      GStatBuf status;

      if (g_lstat (path, &status) == 0 && S_ISREG (status.st_mode))
        {
          Entry entry = { g_steal_pointer (&path), status.st_size,
                          status.st_mtim.tv_sec * 1000000000LL + status.st_mtim.tv_nsec };

          g_array_append_val (entries, entry);
        }
    }
  return entries;
}

static void
shrink_below (const ScCache *cache, goffset limit)
{
  g_autoptr (GArray) entries = list_entries (cache);
  goffset total = 0;

  g_array_sort (entries, compare_newest_first);
  for (guint i = 0; i < entries->len; i++)
    {
      total += g_array_index (entries, Entry, i).size;
      if (total >= limit)
        g_unlink (g_array_index (entries, Entry, i).path);
    }
}

GBytes *
sc_cache_load (const ScCache *cache, const char *key)
{
  g_autofree char *path = path_of (cache, key);
  g_autofree char *contents = NULL;
  guint8 digest[DIGEST_SIZE];
  gsize size = 0;

  if (!g_file_get_contents (path, &contents, &size, NULL) || size < DIGEST_SIZE)
    return NULL;
  size -= DIGEST_SIZE;
  compute_digest (key, (const guint8 *) contents, size, digest);
  if (memcmp (digest, contents + size, DIGEST_SIZE) != 0)
    return NULL;
  mark_as_used (path);
  return g_bytes_new_take (g_steal_pointer (&contents), size);
}

gboolean
sc_cache_store (const ScCache *cache, const char *key, GBytes *value, GError **error)
{
  gsize size = g_bytes_get_size (value);

  if ((goffset) size + DIGEST_SIZE > cache->limit)
    return TRUE;

  g_autofree char *path = path_of (cache, key);
  g_autofree guint8 *contents =
      g_realloc (g_memdup2 (g_bytes_get_data (value, NULL), size), size + DIGEST_SIZE);

  compute_digest (key, contents, size, contents + size);
  g_mkdir_with_parents (cache->folder, 0700);
  if (!g_file_set_contents_full (path, (const char *) contents, (gssize) size + DIGEST_SIZE,
                                 G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                                 0600, error))
    return FALSE;
  mark_as_used (path);
  shrink_below (cache, cache->limit + 1);
  return TRUE;
}

goffset
sc_cache_measure (const ScCache *cache)
{
  g_autoptr (GArray) entries = list_entries (cache);
  goffset total = 0;

  for (guint i = 0; i < entries->len; i++)
    total += g_array_index (entries, Entry, i).size;
  return total;
}

void
sc_cache_clear (const ScCache *cache)
{
  shrink_below (cache, 0);
}
