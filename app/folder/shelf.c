#include "config.h"

#include "app/folder/shelf.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "app/document/classes.h"
#include "app/error.h"
#include "app/formats/labels/class-file.h"
#include "app/io/io.h"
#include "app/io/outputs.h"

#define CLASSES_FILE "classes.txt"

typedef enum
{
  BESIDE,
  AT_HOME, /* for a folder that cannot be written */
  N_PLACES,
} Place;

/* `file` may be NULL, for the shelf itself. */
static char *
locate (const char *folder, Place place, const char *file)
{
  if (place == BESIDE)
    return g_build_filename (folder, SC_SHELF_NAME, file, NULL);

  g_autofree char *key = g_compute_checksum_for_string (G_CHECKSUM_SHA256, folder, -1);
  return g_build_filename (g_get_user_data_dir (), "seedcut", "folders", key, file, NULL);
}

/* 0 if there is no such file. */
static gint64
read_time (const char *path)
{
  GStatBuf status;

  if (path == NULL || g_stat (path, &status) != 0)
    return 0;
  return MAX (1, status.st_mtim.tv_sec * G_USEC_PER_SEC + status.st_mtim.tv_nsec / 1000);
}

static char *
find_newest (const char *folder, const char *file)
{
  g_autofree char *beside = locate (folder, BESIDE, file),
                  *at_home = locate (folder, AT_HOME, file);
  gint64 time = read_time (beside);

  if (read_time (at_home) > time)
    return g_steal_pointer (&at_home);
  return time > 0 ? g_steal_pointer (&beside) : NULL;
}

static char *
prepare (const char *folder, const char *file, GError **error)
{
  g_autofree char *beside = locate (folder, BESIDE, NULL),
                  *at_home = locate (folder, AT_HOME, NULL);

  /* Without its parents: a folder that has gone must not come back empty. */
  g_mkdir (beside, 0777);
  if (g_file_test (beside, G_FILE_TEST_IS_DIR) && g_access (beside, W_OK) == 0)
    return locate (folder, BESIDE, file);
  return sc_make_folder (at_home, error) ? locate (folder, AT_HOME, file) : NULL;
}

gboolean
sc_shelf_exists (const char *folder)
{
  g_autofree char *shelf = find_newest (folder, NULL);

  return shelf != NULL;
}

GStrv
sc_shelf_list (const char *folder)
{
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);

  for (Place place = 0; place < N_PLACES; place++)
    {
      g_autofree char *shelf = locate (folder, place, NULL);
      g_autoptr (GDir) directory = g_dir_open (shelf, 0, NULL);

      for (const char *file; directory != NULL && (file = g_dir_read_name (directory)) != NULL;)
        {
          g_autofree char *name = sc_path_stem (file);

          if (g_str_has_suffix (file, SC_PROJECT_EXTENSION) && sc_is_image_name (name)
              && !g_hash_table_contains (names, name))
            g_hash_table_add (names, g_steal_pointer (&name));
        }
    }
  return (GStrv) g_hash_table_get_keys_as_array (names, NULL);
}

char *
sc_shelf_find (const char *folder, const char *name)
{
  g_autofree char *file = g_strconcat (name, SC_PROJECT_EXTENSION, NULL);

  return find_newest (folder, file);
}

const char *
sc_shelf_find_latest (const char *folder, const char *const *names)
{
  const char *latest = NULL;

  for (gint64 best = 0; *names != NULL; names++)
    {
      g_autofree char *path = sc_shelf_find (folder, *names);
      gint64 time = read_time (path);

      latest = time > best ? *names : latest;
      best = MAX (best, time);
    }
  return latest;
}

ScSummary *
sc_shelf_summarize (const char *folder, const char *name)
{
  g_autofree char *path = sc_shelf_find (folder, name);
  g_autoptr (GBytes) contents = path != NULL ? sc_read_file (path, NULL) : NULL;

  return contents != NULL ? sc_summary_parse (contents, NULL) : NULL;
}

GStrv
sc_shelf_load_classes (const char *folder, GError **error)
{
  g_autofree char *path = find_newest (folder, CLASSES_FILE);
  GStatBuf status;

  if (path == NULL || (g_stat (path, &status) == 0 && status.st_size == 0))
    return g_new0 (char *, 1);
  return sc_class_file_load (path, error);
}

gboolean
sc_shelf_save_classes (const char *folder, const char *const *classes, GError **error)
{
  g_autofree char *path = prepare (folder, CLASSES_FILE, error);
  GString *text = g_string_new (NULL);

  for (; *classes != NULL; classes++)
    g_string_append_printf (text, "%s\n", *classes);

  g_autoptr (GBytes) contents = g_string_free_to_bytes (text);
  return path != NULL && sc_write_file (path, contents, error);
}

/* A document that has nothing but the folder's classes. */
static ScDocument *
load_class_list (const char *folder, GError **error)
{
  g_auto (GStrv) classes = sc_shelf_load_classes (folder, error);
  ScDocument *list = classes != NULL ? sc_document_new (NULL) : NULL;

  if (list != NULL)
    sc_classes_put_first (list, (const char *const *) classes);
  return list;
}

static gboolean
save_class_list (const char *folder, const ScDocument *list, GError **error)
{
  g_auto (GStrv) classes = sc_classes_list (list);

  return sc_shelf_save_classes (folder, (const char *const *) classes, error);
}

ScWork *
sc_shelf_load (const char *folder, const char *name, const ScLoadOptions *load, GError **error)
{
  g_autofree char *image = g_build_filename (folder, name, NULL),
                  *project = sc_shelf_find (folder, name);
  g_auto (GStrv) classes = sc_shelf_load_classes (folder, error);
  ScOpenOptions options = { load != NULL ? *load : (ScLoadOptions){ 0 }, image };

  options.load.checksum = TRUE;

  ScWork *work =
      classes != NULL ? sc_work_open (project != NULL ? project : image, &options, error) : NULL;

  if (work != NULL)
    sc_classes_put_first (work->document, (const char *const *) classes);
  return work;
}

static gboolean
is_replaceable (const char *path, const ScImage *image)
{
  g_autoptr (GBytes) contents = sc_read_file (path, NULL);
  g_autoptr (ScProject) project = contents != NULL ? sc_project_parse (contents, NULL) : NULL;

  return project != NULL && project->width == image->width && project->height == image->height;
}

static gboolean
make_way (const char *path, const ScImage *image, GError **error)
{
  if (read_time (path) == 0 || is_replaceable (path, image))
    return TRUE;

  g_autofree char *aside = NULL;
  for (int number = 1; aside == NULL || read_time (aside) != 0; number++)
    {
      g_free (aside);
      aside = g_strdup_printf ("%s.%d.old", path, number);
    }
  if (g_rename (path, aside) == 0)
    return TRUE;
  sc_fail (error, "%s", g_strerror (errno));
  sc_error_name_file (error, path);
  return FALSE;
}

static gboolean
add_classes (const char *folder, const ScDocument *document, GError **error)
{
  g_autoptr (ScDocument) list = load_class_list (folder, error);

  if (list == NULL)
    return FALSE;

  guint known = list->classes->len;
  for (guint i = 0; i < document->classes->len; i++)
    sc_document_add_class (list, document->classes->pdata[i]);
  return list->classes->len == known || save_class_list (folder, list, error);
}

gboolean
sc_shelf_save (const char *folder, const char *name, const ScDocument *document, GError **error)
{
  g_autofree char *file = g_strconcat (name, SC_PROJECT_EXTENSION, NULL),
                  *path = prepare (folder, file, error);
  g_autoptr (GBytes) contents =
      path != NULL ? sc_project_encode (document, path, NULL, error) : NULL;

  return contents != NULL && make_way (path, document->image, error)
         && sc_write_file (path, contents, error) && add_classes (folder, document, error);
}

/* A project that cannot be read is left alone. */
static gboolean
rename_in_project (const char *folder, const char *name, const char *from, const char *to,
                   GError **error)
{
  g_autofree char *source = sc_shelf_find (folder, name);
  g_autoptr (GBytes) old = source != NULL ? sc_read_file (source, NULL) : NULL;
  g_autoptr (GBytes) renamed = old != NULL ? sc_project_rename_class (old, from, to, NULL) : NULL;

  if (renamed == NULL || g_bytes_equal (renamed, old))
    return TRUE;

  g_autofree char *file = g_path_get_basename (source), *path = prepare (folder, file, error);
  return path != NULL && sc_write_file (path, renamed, error);
}

gboolean
sc_shelf_rename_class (const char *folder, const char *from, const char *to, GError **error)
{
  g_auto (GStrv) names = sc_shelf_list (folder);
  g_autoptr (ScDocument) list = load_class_list (folder, error);
  g_autofree char *tidy = sc_tidy_name (to);

  if (list == NULL || g_strcmp0 (from, tidy) == 0)
    return list != NULL;
  /* The list comes last, so that a rename that was cut short can be made again. */
  for (char **name = names; *name != NULL; name++)
    if (!rename_in_project (folder, *name, from, tidy, error))
      return FALSE;
  sc_classes_rename (list, from, tidy);
  return save_class_list (folder, list, error);
}
