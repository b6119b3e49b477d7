#include "config.h"

#include "app/formats/palette/palette-file.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"
#include "app/io/io.h"
#include "gpu/pixels/pixels-math.h"

#define GIMP_HEADER "GIMP Palette"
#define HEX_DIGITS "0123456789abcdefABCDEF"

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

typedef enum
{
  LINE_COLOR,
  LINE_COMMENT,
  LINE_BAD
} Line;

/* Three numbers, then perhaps a name. */
static Line
parse_gimp_line (const char *line, ScColor *color)
{
  if (line[0] == '#' || g_ascii_strncasecmp (line, "Name:", 5) == 0
      || g_ascii_strncasecmp (line, "Columns:", 8) == 0)
    return LINE_COMMENT;
  for (int c = 0; c < 3; c++)
    {
      char *end = NULL;
      gint64 value = g_ascii_strtoll (line, &end, 10);

      if (end == line || value < 0 || value > 255 || (*end != '\0' && !g_ascii_isspace (*end)))
        return LINE_BAD;
      color->v[c] = (float) value;
      line = end;
    }
  return LINE_COLOR;
}

/* A colour, then perhaps a remark. After a #, a word without a digit starts a comment unless it is
 * a colour, so "#12345g" is a mistake and "#greens" is not. */
static Line
parse_hex_line (const char *line, ScColor *color)
{
  g_autofree char *word = g_strndup (line, strcspn (line, " \t;"));

  if (sc_color_parse (word, color))
    return LINE_COLOR;
  return line[0] == ';' || g_str_has_prefix (line, "//")
                 || (line[0] == '#' && strpbrk (word, "0123456789") == NULL)
             ? LINE_COMMENT
             : LINE_BAD;
}

static gboolean
parse_lines (char *text, GArray *colors, GError **error)
{
  gboolean is_gimp = FALSE;

  for (int number = 1; text != NULL; number++)
    {
      char *line = text, *end = strpbrk (text, "\r\n");
      ScColor color = { 0 };

      text = end != NULL ? end + 1 + (end[0] == '\r' && end[1] == '\n') : NULL;
      if (end != NULL)
        *end = '\0';
      if (*g_strstrip (line) == '\0')
        continue;
      if (colors->len == 0 && g_ascii_strcasecmp (line, GIMP_HEADER) == 0)
        {
          is_gimp = TRUE;
          continue;
        }

      Line kind = is_gimp ? parse_gimp_line (line, &color) : parse_hex_line (line, &color);

      if (kind == LINE_BAD)
        return is_gimp ? sc_fail (error, _ ("Line %d is not three numbers from 0 to 255"), number)
                       : sc_fail (error, _ ("Line %d is not a hex color such as #3584e4"), number);
      if (kind == LINE_COLOR && colors->len == SC_MAX_COLORS)
        return sc_fail (error, _ ("Line %d is one color too many: the limit is %d"), number,
                        SC_MAX_COLORS);
      if (kind == LINE_COLOR)
        g_array_append_val (colors, color);
    }
  return colors->len > 0 || sc_fail (error, _ ("The palette has no colors"));
}

GBytes *
sc_palette_parse (GBytes *contents, GError **error)
{
  gsize size = 0;
  const char *data = g_bytes_get_data (contents, &size);

  if (size > SC_MAX_PALETTE_BYTES)
    {
      sc_fail (error, _ ("The file is larger than a palette can be (%d MiB)"),
               SC_MAX_PALETTE_BYTES >> 20);
      return NULL;
    }
  if (size > 0 && memchr (data, '\0', size) != NULL)
    {
      sc_fail (error, _ ("A palette is plain text in UTF-8, and this file is not"));
      return NULL;
    }

  g_autofree char *text = g_strndup (size > 0 ? data : "", size);
  g_autoptr (GArray) colors = g_array_new (FALSE, FALSE, sizeof (ScColor));

  if (!parse_lines (text + sc_byte_order_mark_size (text, size), colors, error))
    return NULL;
  return g_bytes_new (colors->data, colors->len * sizeof (ScColor));
}

GBytes *
sc_palette_load (const char *path, GError **error)
{
  g_autoptr (GBytes) contents = sc_read_file (path, error);
  GBytes *colors = contents != NULL ? sc_palette_parse (contents, error) : NULL;

  if (colors == NULL)
    sc_error_name_file (error, path);
  return colors;
}

GBytes *
sc_palette_encode (const ScColor *colors, int count, gboolean for_gimp)
{
  GString *text = g_string_new (for_gimp ? GIMP_HEADER "\nName: Seedcut\n#\n" : "");

  for (int i = 0; i < count; i++)
    {
      g_autofree char *hex = sc_color_format (colors[i]);

      if (for_gimp)
        g_string_append_printf (text, "%3d %3d %3d\t", sc_to_byte (colors[i].v[0]),
                                sc_to_byte (colors[i].v[1]), sc_to_byte (colors[i].v[2]));
      g_string_append_printf (text, "%s\n", hex);
    }
  return g_string_free_to_bytes (text);
}
