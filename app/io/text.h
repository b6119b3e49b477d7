/* Text files, which are UTF-8. Messages do not name the file. */
#pragma once

#include <glib.h>

/* Without a byte order mark. */
char *sc_text_decode (GBytes *contents, GError **error);

/* At any system's line ends. */
GStrv sc_text_split_lines (const char *text);
/* Both count from 1, and the column in characters. */
void sc_text_locate (const char *text, const char *place, int *line, int *column);
