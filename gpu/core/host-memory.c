#include "gpu/core/host-memory.h"

#include <string.h>

#define ASK_FROM_BYTES ((gsize) 4 << 20)

/* The number after `key` in a kernel report, or G_MAXINT64 if there is none. */
static gint64
read_number (const char *path, const char *key)
{
  g_autofree char *report = NULL;
  const char *found = g_file_get_contents (path, &report, NULL, NULL) ? strstr (report, key) : NULL;
  if (found == NULL)
    return G_MAXINT64;

  char *end = NULL;
  gint64 number = g_ascii_strtoll (found + strlen (key), &end, 10);
  return end > found + strlen (key) ? number : G_MAXINT64;
}

gboolean
sc_host_can_spare (gsize size)
{
  if (size < ASK_FROM_BYTES)
    return TRUE;
  if ((gint64) (size / 1024) >= read_number ("/proc/meminfo", "MemAvailable:"))
    return FALSE;

  /* A container's limit does not show in meminfo. */
  gint64 limit = read_number ("/sys/fs/cgroup/memory.max", "");
  gint64 used =
      limit < G_MAXINT64 ? read_number ("/sys/fs/cgroup/memory.stat", "anon ") : G_MAXINT64;
  return used == G_MAXINT64 || (gint64) size < limit - used;
}

void *
sc_host_allocate (gsize size)
{
  return sc_host_can_spare (size) ? g_try_malloc (MAX (size, 1)) : NULL;
}
