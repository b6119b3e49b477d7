/* Reads and writes big-endian binary records. Reading past the end gives zeros, and is remembered.
 */
#pragma once

#include <glib.h>

typedef struct
{
  const guint8 *at;
  gsize left;
  gboolean overrun;
} ScCursor;

/* `bytes` may be NULL, and must outlive the cursor. */
ScCursor sc_cursor_new (GBytes *bytes);
/* A cursor over the next `size` bytes, or an empty one if there are fewer. */
ScCursor sc_cursor_take (ScCursor *cursor, guint64 size);
guint64 sc_cursor_number (ScCursor *cursor, guint size);
/* Moves on only if these bytes come next. */
gboolean sc_cursor_match (ScCursor *cursor, const char *bytes, gsize size);

void sc_append_number (GString *bytes, guint64 number, int size);
