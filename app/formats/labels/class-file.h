/* A list of class names, one a line. */
#pragma once

#include <glib.h>

/* The message does not name the file. */
GStrv sc_class_file_parse (GBytes *contents, GError **error);
/* This one's does. */
GStrv sc_class_file_load (const char *path, GError **error);
