#pragma once

#include <glib.h>

/* The image `steps` places from `path` in its folder, in a file manager's order. NULL at the ends.
 */
char *sc_folder_step (const char *path, int steps);
