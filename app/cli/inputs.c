#include "config.h"

#include "app/cli/inputs.h"

#include <glib/gi18n.h>

#include "app/cli/report.h"
#include "app/dataset/adopt.h"
#include "app/dataset/load.h"
#include "app/dataset/walk.h"
#include "app/document/classes.h"
#include "app/error.h"
#include "app/folder/listing.h"
#include "app/folder/orphans.h"
#include "app/folder/shelf.h"
#include "app/io/io.h"

static GPtrArray *
new_paths (void)
{
  return g_ptr_array_new_with_free_func (g_free);
}

static gboolean
add_images (ScInputs *inputs, GPtrArray *paths, const char *folder, const char *typed,
            GError **error)
{
  g_auto (GStrv) names = sc_folder_list (folder, error);

  for (guint i = 0; names != NULL && names[i] != NULL; i++)
    {
      char *path = g_build_filename (folder, names[i], NULL);

      g_ptr_array_add (paths, path);
      g_hash_table_insert (inputs->folders, g_strdup (path), g_strdup (typed));
    }
  return names != NULL;
}

/* A data set may have its images further down. Adds their folders to `doubtful`. */
static void
add_subfolders (ScInputs *inputs, GPtrArray *paths, const char *folder, const char *skipped,
                GHashTable *doubtful)
{
  g_autoptr (GPtrArray) files = sc_walk (folder, skipped, NULL);

  for (guint i = 0; i < files->len; i++)
    {
      g_autofree char *parent = g_path_get_dirname (files->pdata[i]);

      if (!g_hash_table_contains (doubtful, parent) && !sc_same_file (parent, folder)
          && sc_is_image_name (strrchr (files->pdata[i], '/') + 1)
          && !sc_dataset_is_mask (files->pdata[i]))
        {
          add_images (inputs, paths, parent, folder, NULL);
          g_hash_table_add (doubtful, g_steal_pointer (&parent));
        }
    }
}

static char *
find_image (const char *input)
{
  g_autofree char *image =
      sc_path_has_extension (input, SC_PROJECT_EXTENSION) ? sc_project_find_image (input) : NULL;

  return g_canonicalize_filename (image != NULL ? image : input, NULL);
}

static void
print_all (const GPtrArray *messages)
{
  for (guint i = 0; i < messages->len; i++)
    sc_print_message ("%s", (const char *) messages->pdata[i]);
}

/* A folder of which the set has any image is no longer doubtful. */
static gboolean
load_set (ScInputs *inputs, const ScOptions *options, const char *const *classes, GPtrArray *paths,
          gboolean has_folder, GHashTable *doubtful, GError **error)
{
  ScDataset *set = sc_dataset_load (options->import, classes, options->output_dir, error);
  g_autoptr (GPtrArray) images = new_paths ();

  if (set == NULL)
    return FALSE;
  for (guint i = 0; i < paths->len; i++)
    g_ptr_array_add (images, options->image != NULL ? g_canonicalize_filename (options->image, NULL)
                                                    : find_image (paths->pdata[i]));
  inputs->match = sc_match_new (set, images,
                                has_folder       ? SC_MISSING_REPLACED
                                : paths->len > 1 ? SC_MISSING_NAMED
                                                 : SC_MISSING_IGNORED);
  for (guint i = 0; i < paths->len; i++)
    {
      g_autofree char *parent = g_path_get_dirname (paths->pdata[i]);

      if (sc_match_find (inputs->match, images->pdata[i]) != NULL)
        g_hash_table_remove (doubtful, parent);
    }
  for (guint i = 0; i < inputs->match->stand_ins->len; i++)
    {
      const char *path = inputs->match->stand_ins->pdata[i];
      g_autofree char *parent = g_path_get_dirname (path);

      g_ptr_array_add (paths, g_strdup (path));
      g_hash_table_remove (doubtful, parent);
    }
  print_all (inputs->match->problems);
  print_all (inputs->match->notes);
  return sc_match_check (inputs->match, options->import, error);
}

static void
note_orphans (const char *folder)
{
  g_autofree char *absolute = g_canonicalize_filename (folder, NULL);
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);

  sc_folder_name_orphans (absolute, notes);
  print_all (notes);
}

static gboolean
add_folder (ScInputs *inputs, const ScOptions *options, GPtrArray *paths, const char *folder,
            GHashTable *doubtful, GError **error)
{
  guint count = paths->len;

  if (!add_images (inputs, paths, folder, folder, error))
    return FALSE;
  if (options->import != NULL)
    add_subfolders (inputs, paths, folder, options->output_dir, doubtful);
  if (options->writes_dataset)
    note_orphans (folder);
  /* A data set may hold its images itself. */
  if (paths->len > count || options->import != NULL)
    return TRUE;
  sc_fail (error, _ ("The folder has no images"));
  sc_error_name_file (error, folder);
  return FALSE;
}

ScInputs *
sc_inputs_new (ScOptions *options, const char *const *classes, GError **error)
{
  g_autoptr (ScInputs) inputs = g_new0 (ScInputs, 1);
  g_autoptr (GPtrArray) paths = new_paths ();
  g_autoptr (GHashTable) doubtful = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GStrvBuilder) kept = g_strv_builder_new ();
  /* Files that are named one by one are for one image. */
  gboolean takes_folders = options->output_dir != NULL
                           || (options->outputs->len == 0 && options->save_project == NULL),
           has_folder = FALSE;

  inputs->folders = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  for (GStrv input = options->inputs; *input != NULL; input++)
    if (!takes_folders || sc_is_standard_stream (*input)
        || !g_file_test (*input, G_FILE_TEST_IS_DIR))
      g_ptr_array_add (paths, g_strdup (*input));
    else if (!add_folder (inputs, options, paths, *input, doubtful, error))
      return NULL;
    else
      has_folder = TRUE;
  if (options->import != NULL
      && !load_set (inputs, options, classes, paths, has_folder, doubtful, error))
    return NULL;

  for (guint i = 0; i < paths->len; i++)
    {
      g_autofree char *parent = g_path_get_dirname (paths->pdata[i]);

      if (!g_hash_table_contains (doubtful, parent))
        g_strv_builder_add (kept, paths->pdata[i]);
    }
  g_strfreev (options->inputs);
  options->inputs = g_strv_builder_end (kept);
  return g_steal_pointer (&inputs);
}

void
sc_inputs_free (ScInputs *inputs)
{
  g_hash_table_unref (inputs->folders);
  g_clear_pointer (&inputs->match, sc_match_free);
  g_free (inputs);
}

char *
sc_inputs_find_shelf (const ScInputs *inputs, const char *input)
{
  g_autofree char *path = g_canonicalize_filename (input, NULL),
                  *folder = g_path_get_dirname (path);

  return g_hash_table_contains (inputs->folders, input) && sc_shelf_exists (folder)
             ? g_steal_pointer (&folder)
             : NULL;
}

/* The entry that `input` is the label file of, if that holds the image. Else NULL. */
static const ScEntry *
find_stand_in (const ScInputs *inputs, const char *input)
{
  g_autofree char *path = g_canonicalize_filename (input, NULL);
  const ScEntry *entry = inputs->match != NULL ? sc_match_find (inputs->match, path) : NULL;

  return entry != NULL && entry->has_image_data && g_str_equal (entry->source, path) ? entry : NULL;
}

static ScWork *
open_stand_in (const ScEntry *entry, const ScOpenOptions *how, GError **error)
{
  g_autoptr (ScImage) image = sc_dataset_load_image (entry, &how->load, error);

  return image != NULL ? sc_work_new_for_image (image) : NULL;
}

ScWork *
sc_inputs_open (const ScInputs *inputs, const char *input, const ScOpenOptions *how, GError **error)
{
  const ScEntry *stand_in = find_stand_in (inputs, input);
  g_autofree char *folder = sc_inputs_find_shelf (inputs, input),
                  *name = g_path_get_basename (input),
                  *project = folder != NULL ? sc_shelf_find (folder, name) : NULL;

  if (stand_in != NULL)
    return open_stand_in (stand_in, how, error);
  if (folder == NULL)
    return sc_work_open (input, how, error);
  if (project != NULL)
    return sc_shelf_load (folder, name, &how->load, error);

  g_auto (GStrv) classes = sc_shelf_load_classes (folder, error);
  ScWork *work = classes != NULL ? sc_work_open (input, how, error) : NULL;

  if (work != NULL)
    sc_classes_put_first (work->document, (const char *const *) classes);
  return work;
}

gboolean
sc_inputs_import (const ScInputs *inputs, const char *input, ScDocument *document, ScRunner *runner,
                  GError **error)
{
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  const ScEntry *stand_in = find_stand_in (inputs, input);
  const char *image = stand_in != NULL ? stand_in->source : document->image->path;

  if (inputs->match != NULL
      && !sc_dataset_adopt (inputs->match, image, document, runner, NULL, notes, error))
    return FALSE;
  print_all (notes);
  return TRUE;
}

gboolean
sc_inputs_check (const ScInputs *inputs, GError **error)
{
  return inputs->match == NULL || inputs->match->problems->len == 0
         || sc_fail (error, _ ("Parts of the data set were left out"));
}
