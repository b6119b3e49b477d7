#include "app/io/cursor.h"

#include <string.h>

ScCursor
sc_cursor_new (GBytes *bytes)
{
  return bytes != NULL ? (ScCursor){ g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes) }
                       : (ScCursor){ 0 };
}

ScCursor
sc_cursor_take (ScCursor *cursor, guint64 size)
{
  ScCursor part = { cursor->at, size };

  if (size > cursor->left)
    return *cursor = (ScCursor){ cursor->at, 0, TRUE };
  if (size > 0)
    *cursor = (ScCursor){ cursor->at + size, cursor->left - size, cursor->overrun };
  return part;
}

guint64
sc_cursor_number (ScCursor *cursor, guint size)
{
  ScCursor digits = sc_cursor_take (cursor, size);
  guint64 number = 0;

  for (gsize i = 0; i < digits.left; i++)
    number = number << 8 | digits.at[i];
  return number;
}

gboolean
sc_cursor_match (ScCursor *cursor, const char *bytes, gsize size)
{
  if (size > cursor->left || memcmp (cursor->at, bytes, size) != 0)
    return FALSE;
  sc_cursor_take (cursor, size);
  return TRUE;
}

void
sc_append_number (GString *bytes, guint64 number, int size)
{
  while (size-- > 0)
    g_string_append_c (bytes, (char) (number >> 8 * size));
}
