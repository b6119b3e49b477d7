#include "config.h"

#include "app/io/outputs.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include <unistd.h>

#include "app/error.h"
#include "app/io/io.h"

typedef struct
{
  char *target;
  char *temporary;  /* for a regular file */
  GBytes *contents; /* for a stream, which cannot take back what it was given */
} Pending;

struct ScOutputs
{
  GArray *pending;
};

/* Those of all threads. The lock is held while one is made, renamed or removed. */
static GSList *temporaries;
G_LOCK_DEFINE_STATIC (temporaries);

static void
discard_pending (gpointer data)
{
  Pending *pending = data;

  if (pending->temporary != NULL)
    {
      G_LOCK (temporaries);
      g_unlink (pending->temporary);
      temporaries = g_slist_remove (temporaries, pending->temporary);
      G_UNLOCK (temporaries);
    }
  g_free (pending->temporary);
  g_free (pending->target);
  g_bytes_unref (pending->contents);
}

void
sc_outputs_abandon_all (void)
{
  G_LOCK (temporaries);
  for (GSList *link = temporaries; link != NULL; link = link->next)
    g_unlink (link->data);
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
write_beside (ScOutputs *outputs, const char *target, const GStatBuf *replaced, GBytes *contents)
{
  g_autofree char *folder = g_path_get_dirname (target);
  g_autofree char *temporary = g_build_filename (folder, ".seedcut-XXXXXX", NULL);
  GSList *link = g_slist_prepend (NULL, temporary);

  G_LOCK (temporaries);
  int file = g_mkstemp_full (temporary, O_WRONLY | O_CLOEXEC, 0666), code = errno;
  if (file >= 0)
    temporaries = g_slist_concat (g_steal_pointer (&link), temporaries);
  G_UNLOCK (temporaries);
  g_slist_free (link);
  if (file < 0)
    return code;

  Pending pending = { g_strdup (target), g_steal_pointer (&temporary) };
  g_array_append_val (outputs->pending, pending);
  if (replaced != NULL)
    fchmod (file, replaced->st_mode & 0777);
  return write_and_close (file, contents);
}

gboolean
sc_outputs_add (ScOutputs *outputs, const char *path, GBytes *contents, GError **error)
{
  gboolean is_standard = sc_is_standard_stream (path);
  g_autofree char *target = is_standard ? g_strdup (path) : sc_path_follow_links (path);
  GStatBuf status;
  gboolean exists = !is_standard && g_lstat (target, &status) == 0;
  int code = 0;

  if (exists && S_ISDIR (status.st_mode))
    code = EISDIR;
  else if (exists && g_access (target, W_OK) != 0)
    code = errno;
  else if (is_standard || (exists && !S_ISREG (status.st_mode)))
    g_array_append_vals (outputs->pending,
                         &(Pending){ g_strdup (path), .contents = g_bytes_ref (contents) }, 1);
  else
    code = write_beside (outputs, target, exists ? &status : NULL, contents);
  return code == 0 || fail_to_write (error, path, code);
}

static gboolean
write_stream (const Pending *pending, GError **error)
{
  int file = sc_is_standard_stream (pending->target)
                 ? fcntl (STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)
                 : g_open (pending->target, O_WRONLY | O_APPEND | O_NOCTTY | O_CLOEXEC, 0);
  int code = file < 0 ? errno : write_and_close (file, pending->contents);

  return code == 0 || fail_to_write (error, pending->target, code);
}

/* Returns 0 or an errno. */
static int
put_in_place (Pending *pending)
{
  if (pending->temporary != NULL && g_rename (pending->temporary, pending->target) != 0)
    return errno;
  temporaries = g_slist_remove (temporaries, pending->temporary);
  g_clear_pointer (&pending->temporary, g_free);
  return 0;
}

gboolean
sc_outputs_commit (ScOutputs *outputs, GError **error)
{
  Pending *pending = NULL;
  int code = 0;

  /* Streams first: they are the more likely to fail. */
  for (guint i = 0; i < outputs->pending->len; i++)
    {
      pending = &g_array_index (outputs->pending, Pending, i);
      if (pending->contents != NULL && !write_stream (pending, error))
        return FALSE;
    }
  G_LOCK (temporaries);
  for (guint i = 0; i < outputs->pending->len && code == 0; i++)
    code = put_in_place (pending = &g_array_index (outputs->pending, Pending, i));
  G_UNLOCK (temporaries);
  if (code != 0)
    return fail_to_write (error, pending->target, code);
  g_array_set_size (outputs->pending, 0);
  return TRUE;
}

gboolean
sc_write_file (const char *path, GBytes *contents, GError **error)
{
  g_autoptr (ScOutputs) outputs = sc_outputs_new ();

  return sc_outputs_add (outputs, path, contents, error) && sc_outputs_commit (outputs, error);
}
