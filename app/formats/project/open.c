#include "config.h"

#include "app/formats/project/open.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>

#include "app/error.h"
#include "app/formats/labels/mask-file.h"
#include "app/formats/labels/stroke-file.h"
#include "app/io/io.h"

ScWork *
sc_work_new (ScDocument *document)
{
  return g_memdup2 (&(ScWork){ document }, sizeof (ScWork));
}

ScWork *
sc_work_new_for_image (ScImage *image)
{
  ScWork *work = sc_work_new (sc_document_new (image));

  work->is_new = TRUE;
  return work;
}

void
sc_work_free (ScWork *work)
{
  sc_document_unref (work->document);
  g_free (work->project_path);
  g_free (work);
}

/* Looks where the project says, and then beside the project. Without a find it is the first. */
static char *
follow_link (const char *link, const char *project_path, gboolean *moved)
{
  g_autofree char *given_folder = g_path_get_dirname (project_path);
  g_autofree char *folder = realpath (given_folder, NULL);
  g_autofree char *name = g_path_get_basename (link);
  g_autofree char *stated = g_canonicalize_filename (link, folder);
  g_autofree char *beside = g_canonicalize_filename (name, folder);

  *moved = !g_file_test (stated, G_FILE_TEST_IS_REGULAR);
  return g_strdup (*moved && g_file_test (beside, G_FILE_TEST_IS_REGULAR) ? beside : stated);
}

static void
find_background (ScBackground *background, const char *project_path)
{
  gboolean moved = FALSE;
  g_autofree char *path =
      background->picture != NULL ? follow_link (background->picture, project_path, &moved) : NULL;

  background->picture = g_intern_string (path);
}

static char *
find_image (const ScProject *project, const char *project_path, gboolean *moved, GError **error)
{
  g_autofree char *path = follow_link (project->image_path, project_path, moved);

  if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return g_steal_pointer (&path);

  g_autofree char *shown = sc_path_display (path);

  g_set_error (error, SC_ERROR, SC_ERROR_IMAGE_MISSING, _ ("The project’s image is not at %s"),
               shown);
  return NULL;
}

static gboolean
has_changed (const ScProject *project, const ScImage *image)
{
  return project->checksum != NULL && g_ascii_strcasecmp (image->checksum, project->checksum) != 0;
}

/* Damage that the image had when the project was saved has been accepted before. */
static ScImage *
load_image (const ScProject *project, const char *path, ScLoadOptions options, GError **error)
{
  g_autoptr (GError) problem = NULL;
  g_autoptr (ScImage) image = sc_image_load (path, &options, &problem);

  if (image != NULL)
    return g_steal_pointer (&image);
  options.allow_damage = TRUE;
  if (g_error_matches (problem, SC_ERROR, SC_ERROR_DAMAGED)
      && (image = sc_image_load (path, &options, NULL)) != NULL && !has_changed (project, image))
    return g_steal_pointer (&image);
  g_propagate_error (error, g_steal_pointer (&problem));
  return NULL;
}

static ScImage *
open_image (const ScProject *project, const char *project_path, const ScOpenOptions *given,
            gboolean *modified, GError **error)
{
  ScLoadOptions options = given->load;

  options.page = project->page;
  options.channel = project->channel;
  options.page_is_plane = project->version == 1;
  options.checksum = TRUE;
  if (given->image_path == NULL && project->image_contents != NULL)
    {
      options.allow_damage = TRUE;
      return sc_image_adopt (project->image_contents, NULL, &options, error);
    }

  *modified = TRUE;

  g_autofree char *path = given->image_path != NULL
                              ? g_strdup (given->image_path)
                              : find_image (project, project_path, modified, error);
  g_autoptr (ScImage) image = path != NULL ? load_image (project, path, options, error) : NULL;

  if (image != NULL && has_changed (project, image))
    {
      sc_image_add_note (image, _ ("The image has changed since the project was saved."));
      *modified = TRUE;
    }
  return g_steal_pointer (&image);
}

static gboolean
add_version_1_layers (const ScProject *project, ScDocument *document, GError **error)
{
  if (project->seeds_png == NULL && project->mask_png == NULL)
    return TRUE;

  ScPrompts *prompts = sc_object_edit_prompts (sc_document_edit_selected (document, NULL));
  if (project->seeds_png != NULL
      && !sc_strokes_decode (project->seeds_png, document->image, &prompts->imported, error))
    return FALSE;
  if (project->mask_png == NULL)
    return TRUE;

  g_autoptr (ScMaskImport) import = sc_mask_decode (project->mask_png, document->image, error);
  if (import != NULL)
    prompts->mask = sc_region_ref (sc_labels_at (import->labels, 0)->region);
  return import != NULL;
}

static ScWork *
open_project (GBytes *contents, const char *path, const ScOpenOptions *options, GError **error)
{
  g_autoptr (ScProject) project = sc_project_parse (contents, error);

  if (project == NULL)
    return NULL;

  g_autoptr (ScWork) work = sc_work_new (sc_document_ref (project->document));
  ScDocument *document = work->document;

  document->image = open_image (project, path, options, &work->modified, error);
  if (document->image == NULL)
    return NULL;
  if (document->image->width != project->width || document->image->height != project->height)
    {
      sc_fail (error, _ ("The image has changed: it is %d×%d pixels, but the project’s was %d×%d"),
               document->image->width, document->image->height, project->width, project->height);
      return NULL;
    }
  if (!add_version_1_layers (project, document, error))
    return NULL;

  find_background (&document->background, path);

  /* An autosave has an origin, which is empty for work that was never saved. */
  work->recovered = project->origin != NULL;
  work->modified |= work->recovered;
  if (g_strcmp0 (project->origin, "") != 0)
    work->project_path = g_canonicalize_filename (work->recovered ? project->origin : path, NULL);
  return g_steal_pointer (&work);
}

ScWork *
sc_work_open (const char *path, const ScOpenOptions *options, GError **error)
{
  g_autoptr (GBytes) contents = sc_read_file (path, error);

  if (contents != NULL && sc_project_is_likely (contents))
    {
      ScWork *work = open_project (contents, path, options, error);

      if (work == NULL)
        sc_error_name_file (error, path);
      return work;
    }

  g_autoptr (ScImage) image = sc_image_adopt (contents, path, &options->load, error);

  return image != NULL ? sc_work_new_for_image (image) : NULL;
}

/* From its start alone, since a batch asks this of every photo. */
static gboolean
may_be_project (const char *path)
{
  if (sc_is_standard_stream (path))
    return TRUE;

  g_autoptr (GMappedFile) file =
      g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new (path, FALSE, NULL) : NULL;
  g_autoptr (GBytes) contents = file != NULL ? g_mapped_file_get_bytes (file) : NULL;

  return contents != NULL && sc_project_is_likely (contents);
}

char *
sc_project_find_image (const char *path)
{
  g_autoptr (GBytes) contents = may_be_project (path) ? sc_read_file (path, NULL) : NULL;
  g_autoptr (ScProject) project = contents != NULL && sc_project_is_likely (contents)
                                      ? sc_project_parse (contents, NULL)
                                      : NULL;
  gboolean moved = FALSE;

  return project != NULL && project->image_path != NULL ? find_image (project, path, &moved, NULL)
                                                        : NULL;
}

ScDocument *
sc_recipe_load (const char *path, GError **error)
{
  g_autoptr (GBytes) contents = sc_read_file (path, error);
  g_autoptr (ScProject) project = NULL;

  if (contents != NULL && !sc_project_is_likely (contents))
    sc_fail (error, _ ("This is not a Seedcut project"));
  else if (contents != NULL)
    project = sc_project_parse (contents, error);
  if (project == NULL)
    {
      sc_error_name_file (error, path);
      return NULL;
    }

  ScDocument *recipe = sc_document_new (NULL);

  sc_document_adopt_settings (recipe, project->document);
  find_background (&recipe->background, path);
  return recipe;
}
