#include "config.h"

#include "app/workspace/step.h"

#include <glib/gi18n-lib.h>

#include "app/folder/listing.h"
#include "app/io/io.h"

/* Both are keyed by the paths of images. */
struct ScVisits
{
  GHashTable *projects, *autosaves;
};

ScVisits *
sc_visits_new (void)
{
  ScVisits *visits = g_new (ScVisits, 1);

  visits->projects = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  visits->autosaves = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  return visits;
}

void
sc_visits_free (ScVisits *visits)
{
  g_hash_table_unref (visits->projects);
  g_hash_table_unref (visits->autosaves);
  g_free (visits);
}

static void
insert_copy (gpointer key, gpointer value, gpointer table)
{
  g_hash_table_insert (table, g_strdup (key), g_strdup (value));
}

void
sc_visits_note (ScVisits *visits, const char *image_path, const char *project_path,
                const char *autosave_path)
{
  insert_copy ((gpointer) image_path, (gpointer) project_path, visits->projects);
  insert_copy ((gpointer) image_path, (gpointer) autosave_path, visits->autosaves);
}

ScStep *
sc_step_new (ScDocument *from, int steps, const ScVisits *visits)
{
  ScStep step = { sc_document_ref (from), steps, sc_visits_new (),
                  g_ptr_array_new_with_free_func (g_free) };

  g_hash_table_foreach (visits->projects, insert_copy, step.visits->projects);
  g_hash_table_foreach (visits->autosaves, insert_copy, step.visits->autosaves);
  return g_memdup2 (&step, sizeof step);
}

void
sc_step_free (ScStep *step)
{
  sc_document_unref (step->from);
  sc_visits_free (step->visits);
  g_ptr_array_unref (step->skipped);
  g_free (step);
}

static ScOpened *
read_path (const char *path, const char *autosave, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return sc_source_read (&(ScSource){ .file = file }, autosave, NULL, error);
}

/* An image opens with the project that it had here, or with one of its own name. */
static ScOpened *
read_image (const ScStep *step, const char *path, GError **error)
{
  g_autofree char *sidecar =
      g_strdup_printf ("%.*s" SC_PROJECT_EXTENSION, (int) (strrchr (path, '.') - path), path);
  const char *project = g_hash_table_lookup (step->visits->projects, path);
  const char *autosave = g_hash_table_lookup (step->visits->autosaves, path);
  g_autoptr (ScOpened) saved = project != NULL || autosave == NULL
                                   ? read_path (project != NULL ? project : sidecar, autosave, NULL)
                                   : NULL;

  if (saved != NULL && saved->work->document->image->path != NULL
      && sc_same_file (saved->work->document->image->path, path))
    return g_steal_pointer (&saved);

  ScOpened *opened = read_path (path, autosave, error);

  if (opened != NULL && !opened->work->recovered)
    sc_document_adopt_settings (opened->work->document, step->from);
  return opened;
}

/* The folder's images and the open one, whose place is returned. */
static int
list_with (const char *folder, const char *own_name, GStrv *names)
{
  g_auto (GStrv) listed = sc_folder_list (folder, NULL);
  g_autoptr (GStrvBuilder) all = g_strv_builder_new ();
  int place = 0;

  if (listed != NULL)
    g_strv_builder_addv (all, (const char **) listed);
  if (listed == NULL || !g_strv_contains ((const char *const *) listed, own_name))
    g_strv_builder_add (all, own_name);
  *names = g_strv_builder_end (all);
  sc_folder_sort (*names);
  while (!g_str_equal ((*names)[place], own_name))
    place++;
  return place;
}

ScOpened *
sc_step_take (ScStep *step, GCancellable *cancellable, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (step->from->image->path),
                  *own_name = g_path_get_basename (step->from->image->path);
  g_auto (GStrv) names = NULL;
  int own = list_with (folder, own_name, &names), count = (int) g_strv_length (names);
  int direction = step->steps > 0 ? 1 : -1;

  for (int place = CLAMP (own + step->steps, 0, count - 1);
       place != own && place >= 0 && place < count; place += direction)
    {
      g_autofree char *path = g_build_filename (folder, names[place], NULL);
      g_autoptr (GError) problem = NULL;

      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;

      ScOpened *opened = read_image (step, path, &problem);

      if (opened != NULL)
        return opened;
      g_ptr_array_add (step->skipped, g_strdup (problem->message));
    }
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                       _ ("There are no more images in this folder"));
  return NULL;
}
