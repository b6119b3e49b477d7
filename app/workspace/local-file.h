/* A path for any GFile. Most files on gvfs mounts have one; the others are copied. It blocks. */

#pragma once

#include <gio/gio.h>

typedef struct
{
  char *path;
  char *folder; /* of a copy, which goes when this is freed; else NULL */
} ScLocalFile;

/* The message names the file. */
ScLocalFile *sc_local_file_new (GFile *file, GCancellable *cancellable, GError **error);
void sc_local_file_free (ScLocalFile *local);

/* Takes the copy's folder out of a message. `error` may be NULL or unset. */
void sc_local_file_hide_folder (const ScLocalFile *local, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScLocalFile, sc_local_file_free)
