#include "config.h"

#include "app/io/outputs.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "app/error.h"

typedef struct
{
  char *temporary;
  char *target;
} Pending;

struct ScOutputs
{
  GArray *pending;
};

static void
discard_pending (gpointer data)
{
  Pending *pending = data;

  if (pending->temporary != NULL)
    g_unlink (pending->temporary);
  g_free (pending->temporary);
  g_free (pending->target);
}

ScOutputs *
sc_outputs_new (void)
{
  ScOutputs *outputs = g_new0 (ScOutputs, 1);

  outputs->pending = g_array_new (FALSE, FALSE, sizeof (Pending));
  g_array_set_clear_func (outputs->pending, discard_pending);
  return outputs;
}

void
sc_outputs_free (ScOutputs *outputs)
{
  g_array_unref (outputs->pending);
  g_free (outputs);
}

static gboolean
fail_to_write (GError **error, const char *path, int code)
{
  sc_fail (error, _ ("Cannot write the file: %s"),
           code == ENOENT ? _ ("Its folder does not exist") : g_strerror (code));
  sc_error_name_file (error, path);
  return FALSE;
}

/* Returns 0 or an errno. Closes the file in either case. */
static int
write_and_close (int file, GBytes *contents)
{
  gsize left = 0;
  const char *data = g_bytes_get_data (contents, &left);
  int code = 0;

  while (left > 0 && code == 0)
    {
      ssize_t written = write (file, data, left);
      code = written < 0 && errno != EINTR ? errno : 0;
      data += MAX (written, 0);
      left -= MAX (written, 0);
    }
  /* Pipes and devices cannot be synced. */
  if (code == 0 && fsync (file) != 0 && errno != EINVAL)
    code = errno;
  return close (file) != 0 && code == 0 ? errno : code;
}

static int
write_beside (ScOutputs *outputs, const char *path, const GStatBuf *replaced, GBytes *contents)
{
  /* A symbolic link keeps pointing to the new contents. */
  g_autofree char *resolved = realpath (path, NULL);
  g_autofree char *folder = g_path_get_dirname (resolved != NULL ? resolved : path);
  g_autofree char *temporary = g_build_filename (folder, ".seedcut-XXXXXX", NULL);
  int file = g_mkstemp_full (temporary, O_WRONLY | O_CLOEXEC, 0666);
  if (file < 0)
    return errno;

  Pending pending = { g_steal_pointer (&temporary), g_strdup (resolved != NULL ? resolved : path) };
  g_array_append_val (outputs->pending, pending);
  if (replaced != NULL)
    fchmod (file, replaced->st_mode & 0777);
  return write_and_close (file, contents);
}

gboolean
sc_outputs_add (ScOutputs *outputs, const char *path, GBytes *contents, GError **error)
{
  GStatBuf status;
  gboolean exists = g_stat (path, &status) == 0;
  int code;

  if (exists && !S_ISREG (status.st_mode))
    {
      int file = g_open (path, O_WRONLY | O_CLOEXEC, 0);
      code = file < 0 ? errno : write_and_close (file, contents);
    }
  else if (exists && g_access (path, W_OK) != 0)
    code = errno;
  else
    code = write_beside (outputs, path, exists ? &status : NULL, contents);
  return code == 0 || fail_to_write (error, path, code);
}

gboolean
sc_outputs_commit (ScOutputs *outputs, GError **error)
{
  for (guint i = 0; i < outputs->pending->len; i++)
    {
      Pending *pending = &g_array_index (outputs->pending, Pending, i);
      if (g_rename (pending->temporary, pending->target) != 0)
        return fail_to_write (error, pending->target, errno);
      g_clear_pointer (&pending->temporary, g_free);
    }
  g_array_set_size (outputs->pending, 0);
  return TRUE;
}

gboolean
sc_write_file (const char *path, GBytes *contents, GError **error)
{
  g_autoptr (ScOutputs) outputs = sc_outputs_new ();

  return sc_outputs_add (outputs, path, contents, error) && sc_outputs_commit (outputs, error);
}
