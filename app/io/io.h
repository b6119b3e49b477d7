/* Reading whole files, and working with their paths. */
#pragma once

#include <glib.h>

/* "-" is standard input to those who read, and standard output to those who write. Accepts NULL. */
gboolean sc_is_standard_stream (const char *path);

/* Folders and empty files are errors. The message does not name the file. */
GBytes *sc_read_file (const char *path, GError **error);
/* With its parents. This message names the folder. */
gboolean sc_make_folder (const char *path, GError **error);
/* The same text for every name of one file, whether or not it exists yet. */
char *sc_file_identity (const char *path);
char *sc_descriptor_identity (int descriptor);
gboolean sc_same_file (const char *path, const char *other);
/* Where a chain of symbolic links ends, even if nothing is there. It is still a link for a circle,
 * and for one of the kernel's links to an open file. */
char *sc_path_follow_links (const char *path);

/* The file's name without its folder and its last extension. */
char *sc_path_stem (const char *path);

/* The way from the folder `from` to `path`. Both are absolute. */
char *sc_path_relative (const char *from, const char *path);

/* 3 if the text starts with UTF-8's mark, and else 0. */
gsize sc_byte_order_mark_size (const char *text, gsize size);
