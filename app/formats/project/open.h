/* From the path of an image or a project to a document. Messages name the file. */

#pragma once

#include "app/formats/image/decode.h"
#include "app/formats/project/project.h"

typedef struct
{
  ScLoadOptions load;     /* a project says itself which page and channel it has */
  const char *image_path; /* where a project's image is now; may be NULL */
} ScOpenOptions;

typedef struct
{
  ScDocument *document;
  char *project_path; /* absolute; NULL for a plain image */
  gboolean is_new;    /* it is a plain image, with nothing set yet */
  gboolean modified;  /* the document is not what the project's file has */
  gboolean recovered; /* it came from an autosave */
} ScWork;

/* What the user should know is in the image's note. Fails with SC_ERROR_IMAGE_MISSING if a
 * project's image is nowhere to be found. */
ScWork *sc_work_open (const char *path, const ScOpenOptions *options, GError **error);

/* Takes over `document`. */
ScWork *sc_work_new (ScDocument *document);
ScWork *sc_work_new_for_image (ScImage *image);
void sc_work_free (ScWork *work);

/* The image file that the project at `path` would open; NULL if there is none, or no project. */
char *sc_project_find_image (const char *path);

/* A project's settings alone, in a document without an image. */
ScDocument *sc_recipe_load (const char *path, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScWork, sc_work_free)
