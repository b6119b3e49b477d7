#include "config.h"

#include "app/formats/palette/text.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"
#include "app/formats/palette/typed-line.h"
#include "app/io/io.h"
#include "app/io/text.h"
#include "gpu/pixels/pixels-math.h"

#define GIMP_HEADER "GIMP Palette"
#define JASC_HEADER "JASC-PAL"
#define JASC_VERSION "0100"
#define NO_BREAK_SPACE "\xc2\xa0"

typedef struct
{
  enum
  {
    LIST,
    GIMP,
    JASC
  } dialect;
  gboolean has_alpha; /* GIMP's fourth number, or Paint.NET's first two digits */
  int n_lines;        /* since the header, without empty ones */
  guint64 promised;   /* JASC's count of colors */
  ScEntries *entries;
} Reader;

static gboolean
starts_with (const char *line, const char *word)
{
  return g_ascii_strncasecmp (line, word, strlen (word)) == 0;
}

static gboolean
take_level (const char **line, float *level)
{
  char *end = NULL;
  gint64 value = g_ascii_strtoll (*line, &end, 10);

  if (end == *line || value < 0 || value > 255 || (*end != '\0' && !g_ascii_isspace (*end)))
    return FALSE;
  *level = (float) value;
  *line = end;
  return TRUE;
}

/* Three numbers, then perhaps alpha and a name. A transparent entry is no color. */
static gboolean
read_levels (const Reader *reader, const char *line, GError **error)
{
  ScColor color = { 0 };
  float alpha = 255;

  for (int c = 0; c < 3; c++)
    if (!take_level (&line, &color.v[c]))
      return sc_fail (error, _ ("This is not three numbers from 0 to 255"));
  if (reader->has_alpha || reader->dialect == JASC)
    take_level (&line, &alpha);
  return alpha == 0 || sc_entries_add (reader->entries, color, error);
}

static gboolean
read_gimp_line (Reader *reader, const char *line, GError **error)
{
  if (starts_with (line, "Channels:"))
    reader->has_alpha = strstr (line, "RGBA") != NULL;
  return line[0] == '#' || starts_with (line, "Name:") || starts_with (line, "Columns:")
         || starts_with (line, "Channels:") || read_levels (reader, line, error);
}

/* The version, the count, and the colors. */
static gboolean
read_jasc_line (Reader *reader, const char *line, GError **error)
{
  if (reader->n_lines > 2)
    return read_levels (reader, line, error);
  return g_ascii_string_to_unsigned (line, 10, 0, G_MAXINT, &reader->promised, NULL)
         || sc_fail (error, _ ("A JASC palette starts with its version and its number of colors"));
}

static gboolean
read_line (Reader *reader, const char *line, GError **error)
{
  gboolean is_gimp = g_ascii_strcasecmp (line, GIMP_HEADER) == 0;

  reader->n_lines++;
  if (reader->entries->count == 0 && (is_gimp || g_ascii_strcasecmp (line, JASC_HEADER) == 0))
    {
      *reader = (Reader){ is_gimp ? GIMP : JASC, .entries = reader->entries };
      return TRUE;
    }
  if (reader->dialect != LIST)
    return (reader->dialect == GIMP ? read_gimp_line : read_jasc_line) (reader, line, error);
  reader->has_alpha |= line[0] == ';' && starts_with (line + strspn (line, "; "), "paint.net");
  return sc_read_typed_line (line, reader->has_alpha, reader->entries, error);
}

/* Only names are ever other than ASCII, so their encoding does not matter. */
gboolean
sc_read_palette_text (GBytes *contents, ScEntries *entries, GError **error)
{
  gsize size = 0;
  const char *data = g_bytes_get_data (contents, &size);

  if (size > 0 && memchr (data, '\0', size) != NULL)
    return sc_fail (error, _ ("This is not a palette: text in UTF-8, .aco, .ase or an image"));

  g_autofree char *raw = g_strndup (size > 0 ? data : "", size);
  g_autoptr (GString) text = g_string_new (raw + sc_byte_order_mark_size (raw, size));
  Reader reader = { .entries = entries };

  g_string_replace (text, NO_BREAK_SPACE, " ", 0);

  g_auto (GStrv) lines = sc_text_split_lines (text->str);

  for (int i = 0; lines[i] != NULL; i++)
    if (*g_strstrip (lines[i]) != '\0' && !read_line (&reader, lines[i], error))
      {
        g_prefix_error (error, _ ("Line %d: "), i + 1);
        return FALSE;
      }
  return reader.dialect != JASC || (guint64) reader.n_lines >= 2 + reader.promised
         || sc_fail (error, _ ("The palette is truncated or damaged"));
}

static void
append_levels (GString *text, ScColor color, int width)
{
  g_string_append_printf (text, "%*d %*d %*d", width, sc_to_byte (color.v[0]), width,
                          sc_to_byte (color.v[1]), width, sc_to_byte (color.v[2]));
}

GBytes *
sc_write_gpl (const ScEntries *entries)
{
  GString *text = g_string_new (GIMP_HEADER "\nName: Seedcut\n#\n");

  for (int i = 0; i < entries->count; i++)
    {
      g_autofree char *hex = sc_color_format (entries->colors[i]);

      append_levels (text, entries->colors[i], 3);
      g_string_append_printf (text, "\t%s\n", hex);
    }
  return g_string_free_to_bytes (text);
}

GBytes *
sc_write_jasc (const ScEntries *entries)
{
  GString *text = g_string_new (JASC_HEADER "\r\n" JASC_VERSION "\r\n");

  g_string_append_printf (text, "%d\r\n", entries->count);
  for (int i = 0; i < entries->count; i++)
    {
      append_levels (text, entries->colors[i], 1);
      g_string_append (text, "\r\n");
    }
  return g_string_free_to_bytes (text);
}

GBytes *
sc_write_hex_list (const ScEntries *entries)
{
  GString *text = g_string_new (NULL);

  for (int i = 0; i < entries->count; i++)
    {
      g_autofree char *hex = sc_color_format (entries->colors[i]);

      g_string_append_printf (text, "%s\n", hex);
    }
  return g_string_free_to_bytes (text);
}
