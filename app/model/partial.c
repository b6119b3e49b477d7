#include "app/model/partial.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

static char *
path_beside (const char *target)
{
  return g_strconcat (target, ".part", NULL);
}

static gboolean
fail_with (int cause, GError **error)
{
  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (cause), g_strerror (cause));
  return FALSE;
}

/* Only its holder may rename or remove the file, and the last one may have done so just now. */
static gboolean
is_in_place (const ScPartial *partial)
{
  struct stat held, named;

  return fstat (partial->descriptor, &held) == 0 && stat (partial->path, &named) == 0
         && held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

static gboolean
lock (ScPartial *partial, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (partial->path);

  if (g_mkdir_with_parents (folder, 0777) != 0)
    return fail_with (errno, error);
  partial->descriptor = g_open (partial->path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
  if (partial->descriptor < 0 || flock (partial->descriptor, LOCK_EX | LOCK_NB) != 0)
    return fail_with (errno, error);
  if (!is_in_place (partial))
    return fail_with (EWOULDBLOCK, error);
  partial->size = lseek (partial->descriptor, 0, SEEK_END);
  return TRUE;
}

ScPartial *
sc_partial_take (const char *target, GError **error)
{
  g_autoptr (ScPartial) partial = g_new (ScPartial, 1);

  *partial = (ScPartial){ path_beside (target), .size = -1, g_strdup (target), .descriptor = -1 };
  return lock (partial, error) ? g_steal_pointer (&partial) : NULL;
}

void
sc_partial_free (ScPartial *partial)
{
  if (partial->size == 0 && is_in_place (partial))
    g_unlink (partial->path);
  if (partial->descriptor >= 0)
    close (partial->descriptor);
  g_free (partial->path);
  g_free (partial->target);
  g_free (partial);
}

gboolean
sc_partial_append (ScPartial *partial, GBytes *bytes, GError **error)
{
  gsize size = 0;
  const guint8 *data = g_bytes_get_data (bytes, &size);

  for (gsize done = 0; done < size;)
    {
      gssize written = TEMP_FAILURE_RETRY (write (partial->descriptor, data + done, size - done));

      if (written < 0)
        return fail_with (errno, error);
      done += written;
      partial->size += written;
    }
  return TRUE;
}

gboolean
sc_partial_empty (ScPartial *partial, GError **error)
{
  partial->size = 0;
  return ftruncate (partial->descriptor, 0) == 0 || fail_with (errno, error);
}

gboolean
sc_partial_commit (ScPartial *partial, GError **error)
{
  return (g_fsync (partial->descriptor) == 0 && g_rename (partial->path, partial->target) == 0)
         || fail_with (errno, error);
}

goffset
sc_partial_peek_size (const char *target)
{
  g_autofree char *path = path_beside (target);
  GStatBuf status;

  return g_stat (path, &status) == 0 ? status.st_size : 0;
}

void
sc_partial_remove_unused (const char *target)
{
  g_autoptr (ScPartial) partial =
      sc_partial_peek_size (target) > 0 ? sc_partial_take (target, NULL) : NULL;

  if (partial != NULL)
    sc_partial_empty (partial, NULL);
}
