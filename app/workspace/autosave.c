#include "config.h"

#include "app/workspace/autosave.h"

#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "app/formats/project/project.h"
#include "app/io/io.h"

/* A file's name is 16 hexadecimal digits and then a name for people. The first digits are a hash of
 * what the work belongs to, and the others are random. In release 0.1.0 all were of that hash. */
#define OWNER_DIGITS 8
#define ID_DIGITS 16
#define LONGEST_NAME 120

struct ScAutosave
{
  char *path;
  int locks; /* a descriptor of its own, since a lock belongs to one */
};

static char *
build_state_path (const char *name)
{
  return g_build_filename (g_get_user_state_dir (), "seedcut", name, NULL);
}

static gboolean
is_autosave_name (const char *name)
{
  return strspn (name, "0123456789abcdef") >= ID_DIGITS
         && strlen (name) > ID_DIGITS + strlen (SC_PROJECT_EXTENSION)
         && g_str_has_suffix (name, SC_PROJECT_EXTENSION);
}

/* An autosave is replaced at each write, so its lock is elsewhere: on the byte of one empty file
 * that its digits select. */
static struct flock
lock_of (const char *path)
{
  g_autofree char *digits = g_path_get_basename (path);

  digits[ID_DIGITS] = '\0';
  return (struct flock){ .l_type = F_WRLCK,
                         .l_whence = SEEK_SET,
                         .l_start = (off_t) (g_ascii_strtoull (digits, NULL, 16) >> 2),
                         .l_len = 1 };
}

static int
open_locks (int flags)
{
  g_autofree char *path = build_state_path ("autosave.lock");

  return g_open (path, O_RDWR | O_CLOEXEC | flags, 0600);
}

static gboolean
is_held (const char *path)
{
  struct flock lock = lock_of (path);
  int locks = open_locks (0);

  if (locks < 0)
    return FALSE;

  gboolean held = fcntl (locks, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;

  close (locks);
  return held;
}

/* Where there are no locks, work is still autosaved. */
static ScAutosave *
hold (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  ScAutosave *autosave = g_atomic_rc_box_new0 (ScAutosave);
  struct flock lock = lock_of (path);

  g_mkdir_with_parents (folder, 0700);
  autosave->path = g_strdup (path);
  autosave->locks = open_locks (O_CREAT);
  if (autosave->locks >= 0)
    fcntl (autosave->locks, F_OFD_SETLK, &lock);
  return autosave;
}

/* With zeros in place of the random digits. Release 0.1.0 hashed a page too, mostly 0. */
static char *
build_name (const ScImage *image, const char *project_path, const char *name)
{
  const char *path = project_path != NULL ? project_path : image->path;
  g_autofree char *absolute = path != NULL ? g_canonicalize_filename (path, NULL) : NULL;
  g_autofree char *owner = g_strconcat (path != NULL ? absolute : name, "#0", NULL);
  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, owner, -1);
  g_autofree char *base = g_path_get_basename (path != NULL ? path : name);

  return g_strdup_printf ("%.*s%0*d%.*s" SC_PROJECT_EXTENSION, OWNER_DIGITS, hash,
                          ID_DIGITS - OWNER_DIGITS, 0, LONGEST_NAME, base);
}

ScAutosave *
sc_autosave_new (const ScImage *image, const char *project_path, const char *name)
{
  g_autofree char *file_name = build_name (image, project_path, name);
  g_autofree char *folder = build_state_path ("autosave");
  g_autoptr (GRand) rand = g_rand_new ();

  for (int i = OWNER_DIGITS; i < ID_DIGITS; i++)
    file_name[i] = "0123456789abcdef"[g_rand_int_range (rand, 0, 16)];

  g_autofree char *path = g_build_filename (folder, file_name, NULL);

  return hold (path);
}

ScAutosave *
sc_autosave_claim (const char *path)
{
  g_autofree char *name = g_path_get_basename (path), *folder = build_state_path ("autosave");
  g_autofree char *own_path = g_build_filename (folder, name, NULL);

  return is_autosave_name (name) && sc_same_file (path, own_path) && !is_held (own_path)
             ? hold (own_path)
             : NULL;
}

ScAutosave *
sc_autosave_ref (ScAutosave *autosave)
{
  return g_atomic_rc_box_acquire (autosave);
}

static void
release (gpointer data)
{
  ScAutosave *autosave = data;

  if (autosave->locks >= 0)
    close (autosave->locks);
  g_free (autosave->path);
}

void
sc_autosave_unref (ScAutosave *autosave)
{
  g_atomic_rc_box_release_full (autosave, release);
}

const char *
sc_autosave_get_path (const ScAutosave *autosave)
{
  return autosave->path;
}

static gint64
read_microseconds (const char *path)
{
  GStatBuf status;

  return g_stat (path, &status) == 0
             ? status.st_mtim.tv_sec * G_USEC_PER_SEC + status.st_mtim.tv_nsec / 1000
             : 0;
}

static int
compare_age (gconstpointer one, gconstpointer other)
{
  gint64 first = read_microseconds (*(const char *const *) one),
         second = read_microseconds (*(const char *const *) other);

  return (first < second) - (first > second);
}

/* Only those that belong where the autosave called `like` does, unless that is NULL. */
static GStrv
list_like (const char *like, const char *preferred)
{
  g_autofree char *folder = build_state_path ("autosave");
  g_autoptr (GDir) directory = g_dir_open (folder, 0, NULL);
  GPtrArray *paths = g_ptr_array_new ();

  for (const char *name; directory != NULL && (name = g_dir_read_name (directory)) != NULL;)
    if (is_autosave_name (name)
        && (like == NULL
            || (strncmp (name, like, OWNER_DIGITS) == 0
                && g_str_equal (name + ID_DIGITS, like + ID_DIGITS))))
      {
        g_autofree char *path = g_build_filename (folder, name, NULL);

        if (g_strcmp0 (path, preferred) == 0 || !is_held (path))
          g_ptr_array_add (paths, g_steal_pointer (&path));
      }
  g_ptr_array_sort (paths, compare_age);
  g_ptr_array_add (paths, NULL);
  return (GStrv) g_ptr_array_free (paths, FALSE);
}

GStrv
sc_autosave_list (void)
{
  return list_like (NULL, NULL);
}

char *
sc_autosave_find (const ScImage *image, const char *project_path, const char *preferred)
{
  g_autofree char *like = build_name (image, project_path, "");
  g_auto (GStrv) paths = list_like (like, preferred);

  return g_strdup (preferred != NULL && g_strv_contains ((const char *const *) paths, preferred)
                       ? preferred
                       : paths[0]);
}

char *
sc_autosave_describe (const char *path)
{
  g_autofree char *file_name = g_path_get_basename (path), *stem = sc_path_stem (path);
  const char *name = is_autosave_name (file_name) ? stem + ID_DIGITS : stem;

  /* Release 0.1.0 had a dash for every image that came from no file. */
  return g_str_equal (name, "-") ? g_strdup (_ ("Pasted Image")) : g_filename_display_name (name);
}

GDateTime *
sc_autosave_read_time (const char *path)
{
  return g_date_time_new_from_unix_local (read_microseconds (path) / G_USEC_PER_SEC);
}
