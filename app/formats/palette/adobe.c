#include "config.h"

#include "app/formats/palette/adobe.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"
#include "app/formats/image/profile.h"
#include "app/formats/image/vips-support.h"
#include "app/io/cursor.h"
#include "gpu/pixels/pixels-math.h"

#define ASE_MAGIC "ASEF"
#define ASE_COLOR_BLOCK 1
#define ASE_NORMAL_COLOR 2

/* By their numbers in .aco. */
typedef enum
{
  RGB = 0,
  HSB = 1,
  CMYK = 2,
  LAB = 7,
  GREY = 8,
  WIDE_CMYK = 9,
  UNKNOWN = -1,
} Space;

typedef union
{
  guint32 bits;
  float value;
} Float;

static gboolean
fail_damaged (GError **error)
{
  return sc_fail (error, _ ("The palette is truncated or damaged"));
}

static gboolean
add_inks (const float inks[4], ScEntries *entries, GError **error)
{
  g_autoptr (ScImage) image = sc_image_new (1, 1, SC_SAMPLE_U8, 4, FALSE, g_malloc (4));
  guint8 *samples = sc_image_edit_samples (image);

  for (int c = 0; c < 4; c++)
    samples[c] = sc_to_byte (255 * inks[c]);
  if (!sc_image_convert_cmyk (image, NULL, error))
    return FALSE;
  samples = sc_image_edit_samples (image);
  return sc_entries_add (entries, (ScColor){ { samples[0], samples[1], samples[2] } }, error);
}

/* Values are from 0 to 1, except Lab's a and b. */
static gboolean
add_swatch (Space space, const float v[4], ScEntries *entries, GError **error)
{
  ScColor color = { 0 };

  if (space == CMYK || space == WIDE_CMYK)
    return add_inks (v, entries, error);
  if (space == LAB)
    return sc_entries_add (entries, sc_color_from_lab (100 * v[0], v[1], v[2]), error);
  if (space != RGB && space != HSB && space != GREY)
    return sc_fail (error, _ ("Color %d is not RGB, HSB, CMYK, Lab or grey"), entries->count + 1);
  for (int c = 0; c < 3; c++)
    if (space == HSB)
      {
        float sextant = fmodf ((float) (5 - 2 * c) + 6 * v[0], 6);

        color.v[c] = 255 * v[2] * (1 - v[1] * sc_clampf (sc_minf (sextant, 4 - sextant), 0, 1));
      }
    else
      color.v[c] = 255 * v[space == GREY ? 0 : c];
  return sc_entries_add (entries, color, error);
}

gboolean
sc_is_aco (GBytes *contents)
{
  ScCursor file = sc_cursor_new (contents);

  return sc_cursor_match (&file, "\0\1", 2) || sc_cursor_match (&file, "\0\2", 2);
}

static float
scale_aco_value (Space space, int index, guint16 raw)
{
  if (space == LAB)
    return index == 0 ? (float) raw / 10000 : (float) (gint16) raw / 100;

  /* Grey is an amount of black ink, and CMYK the absence of ink. */
  return space == GREY        ? 1 - (float) raw / 10000
         : space == WIDE_CMYK ? (float) raw / 10000
         : space == CMYK      ? 1 - (float) raw / G_MAXUINT16
                              : (float) raw / G_MAXUINT16;
}

/* A second section, if there is one, repeats the first with names. */
gboolean
sc_read_aco (GBytes *contents, ScEntries *entries, GError **error)
{
  ScCursor file = sc_cursor_new (contents);
  guint64 version = sc_cursor_number (&file, 2), count = sc_cursor_number (&file, 2);

  if (count == 0)
    {
      version = sc_cursor_number (&file, 2);
      count = sc_cursor_number (&file, 2);
    }
  for (guint64 i = 0; i < count; i++)
    {
      Space space = (Space) sc_cursor_number (&file, 2);
      float values[4];

      for (int c = 0; c < 4; c++)
        values[c] = scale_aco_value (space, c, sc_cursor_number (&file, 2));
      if (version == 2)
        sc_cursor_take (&file, 2 * sc_cursor_number (&file, 4));
      if (file.overrun)
        return fail_damaged (error);
      if (!add_swatch (space, values, entries, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
sc_is_ase (GBytes *contents)
{
  ScCursor file = sc_cursor_new (contents);

  return sc_cursor_match (&file, ASE_MAGIC, 4);
}

static gboolean
read_ase_color (ScCursor block, ScEntries *entries, GError **error)
{
  float values[4] = { 0 };

  sc_cursor_take (&block, 2 * sc_cursor_number (&block, 2));

  Space space = sc_cursor_match (&block, "RGB ", 4)                                          ? RGB
                : sc_cursor_match (&block, "CMYK", 4)                                        ? CMYK
                : sc_cursor_match (&block, "LAB ", 4) || sc_cursor_match (&block, "Lab ", 4) ? LAB
                : sc_cursor_match (&block, "Gray", 4) || sc_cursor_match (&block, "GRAY", 4)
                    ? GREY
                    : UNKNOWN;

  for (int c = 0; c < (space == GREY ? 1 : space == CMYK ? 4 : 3); c++)
    {
      values[c] = (Float){ .bits = sc_cursor_number (&block, 4) }.value;
      if (block.overrun || !(fabsf (values[c]) <= (space == LAB && c > 0 ? 200.0f : 1.01f)))
        return fail_damaged (error);
    }
  return add_swatch (space, values, entries, error);
}

/* Other blocks open and close groups. */
gboolean
sc_read_ase (GBytes *contents, ScEntries *entries, GError **error)
{
  ScCursor file = sc_cursor_new (contents);

  sc_cursor_take (&file, 8);
  for (guint64 left = sc_cursor_number (&file, 4); left > 0 && !file.overrun; left--)
    {
      guint64 type = sc_cursor_number (&file, 2);
      ScCursor block = sc_cursor_take (&file, sc_cursor_number (&file, 4));

      if (type == ASE_COLOR_BLOCK && !read_ase_color (block, entries, error))
        return FALSE;
    }
  return !file.overrun || fail_damaged (error);
}

GBytes *
sc_write_aco (const ScEntries *entries)
{
  GString *file = g_string_new (NULL);

  sc_append_number (file, 1, 2);
  sc_append_number (file, entries->count, 2);
  for (int i = 0; i < entries->count; i++)
    {
      sc_append_number (file, RGB, 2);
      for (int c = 0; c < 4; c++)
        sc_append_number (file, c < 3 ? 257 * (guint64) sc_to_byte (entries->colors[i].v[c]) : 0,
                          2);
    }
  return g_string_free_to_bytes (file);
}

GBytes *
sc_write_ase (const ScEntries *entries)
{
  GString *file = g_string_new (ASE_MAGIC);

  sc_append_number (file, 1 << 16, 4);
  sc_append_number (file, entries->count, 4);
  for (int i = 0; i < entries->count; i++)
    {
      g_autofree char *name = sc_color_format (entries->colors[i]);
      g_autoptr (GString) block = g_string_new (NULL);

      sc_append_number (block, strlen (name) + 1, 2);
      for (gsize letter = 0; letter <= strlen (name); letter++)
        sc_append_number (block, (guchar) name[letter], 2);
      g_string_append (block, "RGB ");
      for (int c = 0; c < 3; c++)
        sc_append_number (block, (Float){ .value = entries->colors[i].v[c] / 255 }.bits, 4);
      sc_append_number (block, ASE_NORMAL_COLOR, 2);

      sc_append_number (file, ASE_COLOR_BLOCK, 2);
      sc_append_number (file, block->len, 4);
      g_string_append_len (file, block->str, (gssize) block->len);
    }
  return g_string_free_to_bytes (file);
}
