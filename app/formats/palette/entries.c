#include "config.h"

#include "app/formats/palette/entries.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"
#include "gpu/pixels/pixels-math.h"

#define HEX_DIGITS "0123456789abcdefABCDEF"

gboolean
sc_entries_add (ScEntries *entries, ScColor color, GError **error)
{
  if (entries->count == SC_MAX_COLORS)
    return sc_fail (error, _ ("A palette has at most %d colors"), SC_MAX_COLORS);
  for (int c = 0; c < 3; c++)
    entries->colors[entries->count].v[c] = sc_to_byte (color.v[c]);
  entries->count++;
  return TRUE;
}

gboolean
sc_color_parse (const char *text, ScColor *color)
{
  text += text[0] == '#';

  gsize length = strlen (text), step = length / 3;

  if ((length != 3 && length != 6) || strspn (text, HEX_DIGITS) != length)
    return FALSE;
  *color = (ScColor){ 0 };
  for (gsize c = 0; c < 3; c++)
    color->v[c] = (float) (16 * g_ascii_xdigit_value (text[c * step])
                           + g_ascii_xdigit_value (text[c * step + step - 1]));
  return TRUE;
}

char *
sc_color_format (ScColor color)
{
  return g_strdup_printf ("#%02x%02x%02x", sc_to_byte (color.v[0]), sc_to_byte (color.v[1]),
                          sc_to_byte (color.v[2]));
}
