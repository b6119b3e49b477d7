/* The work on a folder's images, as it is kept on disk: a project an image, and one list of
 * classes. docs/folders.md describes it. These functions block, and any thread may call them.
 * `folder` is absolute, and `name` is an image's file name. */

#pragma once

#include "app/formats/project/open.h"
#include "app/formats/project/summary.h"

#define SC_SHELF_NAME "seedcut-work"

gboolean sc_shelf_exists (const char *folder);
/* The names of the images that have work, whether or not they are still there. */
GStrv sc_shelf_list (const char *folder);
/* The path of an image's project, or NULL. */
char *sc_shelf_find (const char *folder, const char *name);

/* The name of the one of `names` that was saved last, or NULL. */
const char *sc_shelf_find_latest (const char *folder, const char *const *names);
/* NULL if the image has no work that can be read. */
ScSummary *sc_shelf_summarize (const char *folder, const char *name);

/* The image with its work, or in a new document if it has none; then `project_path` is NULL. Its
 * classes start with the folder's. What the user should know is in the image's note. `load` may
 * be NULL. */
ScWork *sc_shelf_load (const char *folder, const char *name, const ScLoadOptions *load,
                       GError **error);
/* Also adds the document's new classes to the folder's. A project that does not fit the image is
 * kept under another name. */
gboolean sc_shelf_save (const char *folder, const char *name, const ScDocument *document,
                        GError **error);

/* Empty if there is no list yet. */
GStrv sc_shelf_load_classes (const char *folder, GError **error);
gboolean sc_shelf_save_classes (const char *folder, const char *const *classes, GError **error);
/* In the list and in every project. `to` is as for sc_classes_rename(). */
gboolean sc_shelf_rename_class (const char *folder, const char *from, const char *to,
                                GError **error);
