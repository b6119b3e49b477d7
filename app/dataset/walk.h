/* The files of a folder and of all folders in it. */
#pragma once

#include <glib.h>

/* Their paths, in the order of their bytes, without hidden ones and without the folder `skipped`,
 * which may be NULL. A message for each folder that cannot be read goes to `problems`, or NULL. */
GPtrArray *sc_walk (const char *folder, const char *skipped, GPtrArray *problems);
/* The same, but only of the folder itself. */
GPtrArray *sc_walk_flat (const char *folder);

/* `extension` has its dot, and may be in either case. */
gboolean sc_path_has_extension (const char *path, const char *extension);
