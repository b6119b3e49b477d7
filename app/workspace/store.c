#include "config.h"

#include "app/workspace/store.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "app/error.h"
#include "app/io/io.h"
#include "app/io/outputs.h"

/* An autosave's file name is a hash of what it belongs to, and then that name for people. */
#define HASH_LENGTH 16
#define LONGEST_NAME 120

typedef struct
{
  ScDocument *document; /* NULL removes the file */
  char *path;
  char *origin; /* set for an autosave */
} Order;

static GMutex lock;
static GCond idle;
static int pending;

static char *
autosave_folder (void)
{
  return g_build_filename (g_get_user_state_dir (), "seedcut", "autosave", NULL);
}

static char *
autosave_path_for (const char *owner, const char *name)
{
  g_autofree char *folder = autosave_folder ();
  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, owner, -1);
  g_autofree char *base = g_path_get_basename (name);

  return g_strdup_printf ("%s/%.*s%.*s" SC_PROJECT_EXTENSION, folder, HASH_LENGTH, hash,
                          LONGEST_NAME, base);
}

static char *
autosave_path_of_file (const char *path, int page)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *owner = g_strdup_printf ("%s#%d", absolute, page);

  return autosave_path_for (owner, path);
}

static char *
autosave_path (const ScImage *image, const char *project_path)
{
  if (project_path != NULL)
    return autosave_path_of_file (project_path, 0);
  return image->path != NULL
             ? autosave_path_of_file (image->path, image->is_main_page ? 0 : image->page)
             : autosave_path_for (image->checksum, "-");
}

static void
free_order (gpointer data)
{
  Order *order = data;

  g_clear_pointer (&order->document, sc_document_unref);
  g_free (order->path);
  g_free (order->origin);
  g_free (order);
}

static gboolean
carry_out (const Order *order, GError **error)
{
  g_autofree char *folder = autosave_folder ();

  if (order->document == NULL)
    return g_unlink (order->path) == 0;
  if (order->origin != NULL)
    g_mkdir_with_parents (folder, 0700);

  const char *image_path = order->document->image->path;

  if (image_path != NULL && sc_same_file (image_path, order->path))
    return sc_fail (error, _ ("A project cannot replace its own image"));

  g_autoptr (GBytes) contents = sc_project_encode (
      order->document, order->origin != NULL ? NULL : order->path, order->origin, error);

  return contents != NULL && sc_write_file (order->path, contents, error);
}

static void
serve (gpointer data, gpointer unused G_GNUC_UNUSED)
{
  g_autoptr (GTask) task = data;
  GError *error = NULL;
  gboolean done = carry_out (g_task_get_task_data (task), &error);

  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, done);

  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  pending--;
  g_cond_broadcast (&idle);
}

static void
place (Order order, GAsyncReadyCallback callback, gpointer data)
{
  static GThreadPool *writer;
  GTask *task = g_task_new (NULL, NULL, callback, data);
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  if (writer == NULL)
    writer = g_thread_pool_new (serve, NULL, 1, FALSE, NULL);
  g_task_set_task_data (task, g_memdup2 (&order, sizeof order), free_order);
  pending++;
  g_thread_pool_push (writer, task, NULL);
}

void
sc_store_save_async (ScDocument *document, const char *path, GAsyncReadyCallback callback,
                     gpointer data)
{
  place ((Order){ sc_document_ref (document), g_strdup (path) }, callback, data);
}

void
sc_store_autosave_async (ScDocument *document, const char *project_path,
                         GAsyncReadyCallback callback, gpointer data)
{
  place ((Order){ sc_document_ref (document), autosave_path (document->image, project_path),
                  g_strdup (project_path != NULL ? project_path : "") },
         callback, data);
}

void
sc_store_discard_autosave (ScDocument *document, const char *project_path)
{
  place ((Order){ NULL, autosave_path (document->image, project_path) }, NULL, NULL);
}

gboolean
sc_store_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

void
sc_store_flush (void)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  while (pending > 0)
    g_cond_wait (&idle, &lock);
}

ScWork *
sc_store_open (const char *path, const ScOpenOptions *options, GError **error)
{
  g_autoptr (GError) problem = NULL;
  g_autoptr (ScWork) work = sc_work_open (path, options, &problem);
  gboolean is_lost = g_error_matches (problem, SC_ERROR, SC_ERROR_IMAGE_MISSING);
  g_autofree char *autosave = work != NULL
                                  ? autosave_path (work->document->image, work->project_path)
                                  : autosave_path_of_file (path, 0);
  g_autoptr (GError) unreadable = NULL;

  sc_store_flush ();

  gboolean has_autosave =
      (work != NULL ? !work->recovered : is_lost) && g_file_test (autosave, G_FILE_TEST_EXISTS);
  ScWork *recovered = has_autosave ? sc_work_open (autosave, options, &unreadable) : NULL;

  if (recovered != NULL)
    return recovered;
  if (work == NULL)
    g_propagate_error (error, g_steal_pointer (&problem));
  else if (unreadable != NULL)
    sc_image_add_note (work->document->image, _ ("Unsaved work could not be restored: %s"),
                       unreadable->message);
  return g_steal_pointer (&work);
}

static gint64
time_of (const char *path)
{
  GStatBuf status;

  return g_stat (path, &status) == 0 ? status.st_mtime : 0;
}

static int
compare_age (gconstpointer one, gconstpointer other)
{
  gint64 first = time_of (*(const char *const *) one),
         second = time_of (*(const char *const *) other);

  return (first < second) - (first > second);
}

GStrv
sc_store_list_autosaves (void)
{
  g_autofree char *folder = autosave_folder ();
  g_autoptr (GDir) directory = g_dir_open (folder, 0, NULL);
  GPtrArray *paths = g_ptr_array_new ();

  for (const char *name; directory != NULL && (name = g_dir_read_name (directory)) != NULL;)
    if (g_str_has_suffix (name, SC_PROJECT_EXTENSION)
        && strlen (name) > HASH_LENGTH + strlen (SC_PROJECT_EXTENSION))
      g_ptr_array_add (paths, g_build_filename (folder, name, NULL));
  g_ptr_array_sort (paths, compare_age);
  g_ptr_array_add (paths, NULL);
  return (GStrv) g_ptr_array_free (paths, FALSE);
}

char *
sc_store_describe_autosave (const char *path)
{
  g_autofree char *stem = sc_path_stem (path);

  return g_str_equal (stem + HASH_LENGTH, "-") ? g_strdup (_ ("Pasted Image"))
                                               : g_filename_display_name (stem + HASH_LENGTH);
}
