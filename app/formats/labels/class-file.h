/* A list of class names, one a line. */
#pragma once

#include <glib.h>

/* The message names the file. */
GStrv sc_class_file_load (const char *path, GError **error);
