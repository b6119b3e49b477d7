/* An autosave is a project in the user's state folder. Each piece of unsaved work has one of its
 * own, which stays until that work is saved or discarded.
 *
 * While work is open, its workspace holds the autosave, and no other workspace of any process finds
 * it. The kernel lets go of it when the process ends, however that happens. */

#pragma once

#include "app/document/image.h"

typedef struct ScAutosave ScAutosave;

/* Holds a new autosave, whose file does not exist yet. It belongs to `project_path` or, for NULL,
 * to the image. `name` is for people, if the image is from no file. */
ScAutosave *sc_autosave_new (const ScImage *image, const char *project_path, const char *name);
/* Holds an existing one. NULL if `path` is none, or is held already. */
ScAutosave *sc_autosave_claim (const char *path);
ScAutosave *sc_autosave_ref (ScAutosave *autosave);
void sc_autosave_unref (ScAutosave *autosave);
const char *sc_autosave_get_path (const ScAutosave *autosave);

/* The paths of the autosaves that nobody holds, newest first. */
GStrv sc_autosave_list (void);

/* The autosave to restore for `project_path` or, for NULL, for `image`: `preferred` if that is one
 * of theirs, and else the newest that nobody holds. `preferred` and the result may be NULL. */
char *sc_autosave_find (const ScImage *image, const char *project_path, const char *preferred);

/* The name of the work in an autosave, and when it was written. */
char *sc_autosave_describe (const char *path);
GDateTime *sc_autosave_read_time (const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScAutosave, sc_autosave_unref)
