/* Where work comes from, and reading it. Unsaved work comes before the file that it belongs to. */

#pragma once

#include <gio/gio.h>

#include "app/formats/project/open.h"

/* One of `file` and `contents` is set. */
typedef struct
{
  GFile *file;      /* an image, a project or an autosave */
  GBytes *contents; /* of an image file */
  const char *name; /* for people, with `contents` */
  gboolean allow_damage;
  GFile *image; /* where a project's image is now; may be NULL */

  /* Gives a new document what it starts with, on the reading thread. May be NULL. */
  void (*prepare) (ScDocument *document);
} ScSource;

typedef struct
{
  ScWork *work;
  char *name;          /* for people */
  char *autosave_path; /* if the work was recovered */
} ScOpened;

ScSource *sc_source_copy (const ScSource *source);
void sc_source_free (ScSource *source);

/* Blocks. `own_autosave` may be NULL; it is restored, if it is of this source, even though it is
 * held or not the newest. Fails as sc_work_open() does. */
ScOpened *sc_source_read (const ScSource *source, const char *own_autosave,
                          GCancellable *cancellable, GError **error);
void sc_opened_free (ScOpened *opened);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScOpened, sc_opened_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScSource, sc_source_free)
