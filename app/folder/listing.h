/* Which files of a folder are its images. */

#pragma once

#include <glib.h>

/* Their names, in a file manager's order, without hidden files and without Seedcut's exports. */
GStrv sc_folder_list (const char *folder, GError **error);
/* Puts names in that order. */
void sc_folder_sort (GStrv names);

/* Keeps an export out of any list that has the image it was made of, whatever its name. Either path
 * may be NULL. */
void sc_folder_note_export (const char *path, const char *image_path);
void sc_folder_note_exports (const GPtrArray *paths, const char *image_path);
