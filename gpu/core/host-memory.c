#include "gpu/core/host-memory.h"

#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>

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

/* What is left of a limit of the process. `key` names its use in the kernel's report. */
static gint64
room_under (int resource, const char *key)
{
  struct rlimit limit;
  gint64 used = getrlimit (resource, &limit) == 0 && limit.rlim_cur < G_MAXINT64
                    ? read_number ("/proc/self/status", key)
                    : G_MAXINT64;

  return used < G_MAXINT64 ? (gint64) limit.rlim_cur - 1024 * used : G_MAXINT64;
}

gint64
sc_host_free_memory (void)
{
  gint64 kibibytes = read_number ("/proc/meminfo", "MemAvailable:");
  gint64 space = room_under (RLIMIT_AS, "VmSize:"), data = room_under (RLIMIT_DATA, "VmData:");
  gint64 room = MIN (MIN (space, data), MIN (kibibytes, G_MAXINT64 / 1024) * 1024);

  /* A container's limit does not show in meminfo. */
  gint64 limit = read_number ("/sys/fs/cgroup/memory.max", "");
  gint64 used =
      limit < G_MAXINT64 ? read_number ("/sys/fs/cgroup/memory.stat", "anon ") : G_MAXINT64;
  return used < G_MAXINT64 ? MIN (room, limit - used) : room;
}

gboolean
sc_host_can_spare (gsize size)
{
  return size < ASK_FROM_BYTES || (size < G_MAXINT64 && (gint64) size < sc_host_free_memory ());
}

void *
sc_host_allocate (gsize size)
{
  guint8 *data = sc_host_can_spare (size) ? g_try_malloc (MAX (size, 1)) : NULL;
  gsize unaligned = -(guintptr) data % SC_HUGE_PAGE;

  /* Faulting in small pages would take longer than a copy into them. */
  if (data != NULL && size >= unaligned + SC_HUGE_PAGE)
    madvise (data + unaligned, (size - unaligned) / SC_HUGE_PAGE * SC_HUGE_PAGE, MADV_HUGEPAGE);
  return data;
}
