#include "config.h"

#include "app/workspace/source.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"
#include "app/io/io.h"
#include "app/workspace/local-file.h"
#include "app/workspace/store.h"

ScSource *
sc_source_copy (const ScSource *source)
{
  ScSource *copy = g_memdup2 (source, sizeof *source);

  copy->file = source->file != NULL ? g_object_ref (source->file) : NULL;
  copy->contents = source->contents != NULL ? g_bytes_ref (source->contents) : NULL;
  copy->name = g_strdup (source->name);
  copy->image = source->image != NULL ? g_object_ref (source->image) : NULL;
  return copy;
}

void
sc_source_free (ScSource *source)
{
  g_clear_object (&source->file);
  g_bytes_unref (source->contents);
  g_free ((char *) source->name);
  g_clear_object (&source->image);
  g_free (source);
}

void
sc_opened_free (ScOpened *opened)
{
  g_clear_pointer (&opened->work, sc_work_free);
  g_free (opened->name);
  g_free (opened->autosave_path);
  g_free (opened);
}

/* Fills in the work, and the autosave if there is one. */
static void
read_with_autosave (ScOpened *opened, const char *path, const ScOpenOptions *options,
                    const char *own_autosave, GError **error)
{
  g_autoptr (GError) problem = NULL, unreadable = NULL;
  g_autofree char *autosave = NULL;

  opened->work = sc_work_open (path, options, &problem);
  if (opened->work != NULL && opened->work->recovered)
    opened->autosave_path = g_strdup (path);
  else if (opened->work != NULL
           && (opened->work->project_path != NULL || opened->work->document->image->path != NULL))
    autosave =
        sc_autosave_find (opened->work->document->image, opened->work->project_path, own_autosave);
  else if (g_error_matches (problem, SC_ERROR, SC_ERROR_IMAGE_MISSING))
    autosave = sc_autosave_find (NULL, path, own_autosave);

  ScWork *recovered = autosave != NULL ? sc_work_open (autosave, options, &unreadable) : NULL;

  if (recovered != NULL)
    {
      g_clear_pointer (&opened->work, sc_work_free);
      opened->work = recovered;
      opened->autosave_path = g_steal_pointer (&autosave);
    }
  else if (opened->work == NULL)
    g_propagate_error (error, g_steal_pointer (&problem));
  else if (unreadable != NULL)
    sc_image_add_note (opened->work->document->image, _ ("Unsaved work could not be restored: %s"),
                       unreadable->message);
}

/* A copy of the image that a copied project refers to, or NULL. */
static ScLocalFile *
fetch_image_of (GFile *file, const ScLocalFile *copy, GCancellable *cancellable)
{
  g_autoptr (GBytes) contents = sc_read_file (copy->path, NULL);
  g_autoptr (ScProject) project = contents != NULL && sc_project_is_likely (contents)
                                      ? sc_project_parse (contents, NULL)
                                      : NULL;
  g_autoptr (GFile) folder = g_file_get_parent (file);

  if (project == NULL || project->image_path == NULL || folder == NULL)
    return NULL;

  g_autoptr (GFile) image = g_file_resolve_relative_path (folder, project->image_path);

  return sc_local_file_new (image, cancellable, NULL);
}

/* A copy is about to go, so an image that came from it keeps its contents, as a pasted one does. */
static gboolean
outlive (ScImage *image, const ScLocalFile *local, GError **error)
{
  if (local == NULL || local->folder == NULL || g_strcmp0 (image->path, local->path) != 0)
    return TRUE;
  g_clear_pointer (&image->path, g_free);
  image->encoded = sc_read_file (local->path, error);
  return image->encoded != NULL;
}

static gboolean
read_file (ScOpened *opened, const ScSource *source, const char *own_autosave,
           GCancellable *cancellable, GError **error)
{
  g_autoptr (ScLocalFile) file = sc_local_file_new (source->file, cancellable, error), image = NULL;

  if (file == NULL
      || (source->image != NULL
          && (image = sc_local_file_new (source->image, cancellable, error)) == NULL))
    return FALSE;
  if (image == NULL && file->folder != NULL)
    image = fetch_image_of (source->file, file, cancellable);

  ScOpenOptions options = { .load = { .checksum = TRUE, .allow_damage = source->allow_damage },
                            .image_path = image != NULL ? image->path : NULL };

  sc_store_flush ();
  read_with_autosave (opened, file->path, &options, own_autosave, error);
  sc_local_file_hide_folder (file, error);

  ScWork *work = opened->work;

  if (work == NULL)
    return FALSE;

  const char *path = work->project_path != NULL ? work->project_path : work->document->image->path;

  opened->name = path != NULL ? g_filename_display_basename (path)
                              : sc_autosave_describe (opened->autosave_path);
  if (file->folder != NULL)
    {
      g_clear_pointer (&work->project_path, g_free);
      work->modified = work->recovered;
    }
  return outlive (work->document->image, file, error)
         && outlive (work->document->image, image, error);
}

static gboolean
read_contents (ScOpened *opened, const ScSource *source, GError **error)
{
  g_autoptr (ScImage) image = sc_image_adopt (
      source->contents, NULL,
      &(ScLoadOptions){ .checksum = TRUE, .allow_damage = source->allow_damage }, error);

  if (image == NULL)
    return FALSE;
  opened->work = sc_work_new_for_image (image);
  opened->name = g_strdup (source->name);
  return TRUE;
}

ScOpened *
sc_source_read (const ScSource *source, const char *own_autosave, GCancellable *cancellable,
                GError **error)
{
  g_autoptr (ScOpened) opened = g_new0 (ScOpened, 1);

  if (source->file != NULL ? !read_file (opened, source, own_autosave, cancellable, error)
                           : !read_contents (opened, source, error))
    return NULL;
  if (opened->work->is_new)
    opened->work->document->params.value[SC_PARAM_METHOD] = SC_WINDOW_DENOISER;
  if (opened->work->is_new && source->prepare != NULL)
    source->prepare (opened->work->document);
  return g_steal_pointer (&opened);
}
