#include "config.h"

#include "app/io/text.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"
#include "app/io/io.h"

char *
sc_text_decode (GBytes *contents, GError **error)
{
  gsize size = 0;
  const char *text = g_bytes_get_data (contents, &size), *end = NULL;
  gsize skip = sc_byte_order_mark_size (text, size);
  int line = 0, column = 0;

  if (size == skip)
    return g_strdup ("");
  if (g_utf8_validate_len (text + skip, size - skip, &end))
    return g_strndup (text + skip, size - skip);
  sc_text_locate (text + skip, end, &line, &column);
  sc_fail (error, _ ("Line %d is not UTF-8 text. Save the file with the encoding UTF-8"), line);
  return NULL;
}

GStrv
sc_text_split_lines (const char *text)
{
  return g_regex_split_simple ("\r\n|\n|\r", text, G_REGEX_RAW, 0);
}

void
sc_text_locate (const char *text, const char *place, int *line, int *column)
{
  *line = *column = 1;
  for (; text < place; text = g_utf8_next_char (text))
    {
      *line += *text == '\n';
      *column = *text == '\n' ? 1 : *column + 1;
    }
}
