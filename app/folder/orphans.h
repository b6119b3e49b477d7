/* Stored work whose image has gone, which a data set must not lose without a word. */
#pragma once

#include <glib.h>

/* Adds a message for each such image that has objects. `folder` is absolute. */
void sc_folder_name_orphans (const char *folder, GPtrArray *messages);
