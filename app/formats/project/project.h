/* The .seedcut file. docs/files.md describes the format. */

#pragma once

#include "app/document/document.h"

#define SC_PROJECT_EXTENSION ".seedcut"
#define SC_PROJECT_FORMAT "seedcut-project"
#define SC_PROJECT_VERSION 2
#define SC_MAX_PROJECT_BYTES (512 << 20)
/* Past this, strokes are stored as the pixels that they cover. */
#define SC_MAX_PROJECT_DABS 1000000

/* A project as its file has it, before any image is decoded. */
typedef struct
{
  ScDocument *document; /* without its image */
  int version;
  int width, height, page, channel;
  char *image_path; /* one of these two */
  GBytes *image_contents;
  char *checksum;               /* may be NULL, like all that follow */
  GBytes *seeds_png, *mask_png; /* of version 1's only object */
  char *origin;                 /* in an autosave: the project that it has unsaved changes of */
} ScProject;

gboolean sc_project_is_likely (GBytes *contents);

/* The message does not name the file. */
ScProject *sc_project_parse (GBytes *contents, GError **error);
void sc_project_free (ScProject *project);

/* `path` is where the file will be; for NULL the image's path is absolute. `origin` may be NULL. */
GBytes *sc_project_encode (const ScDocument *document, const char *path, const char *origin,
                           GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScProject, sc_project_free)
