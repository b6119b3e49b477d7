#include "config.h"

#include "app/formats/palette/palette-file.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"
#include "app/formats/image/signature.h"
#include "app/formats/palette/adobe.h"
#include "app/formats/palette/strip.h"
#include "app/formats/palette/text.h"
#include "app/io/io.h"

static const struct
{
  const char *extension;
  GBytes *(*write) (const ScEntries *entries);
} formats[SC_N_PALETTE_FORMATS] = {
  [SC_PALETTE_GPL] = { "gpl", sc_write_gpl },   [SC_PALETTE_HEX] = { "hex", sc_write_hex_list },
  [SC_PALETTE_JASC] = { "pal", sc_write_jasc }, [SC_PALETTE_ACO] = { "aco", sc_write_aco },
  [SC_PALETTE_ASE] = { "ase", sc_write_ase },   [SC_PALETTE_PNG] = { "png" },
};

const char *
sc_palette_extension (ScPaletteFormat format)
{
  return formats[format].extension;
}

gboolean
sc_palette_format_from_name (const char *name, ScPaletteFormat *format, GError **error)
{
  g_autofree char *base = g_path_get_basename (name);
  const char *dot = strrchr (base, '.');

  for (*format = 0; *format < SC_N_PALETTE_FORMATS; ++*format)
    if (g_ascii_strcasecmp (dot != NULL ? dot + 1 : base, formats[*format].extension) == 0)
      return TRUE;
  *format = SC_PALETTE_HEX;
  return dot == NULL || g_ascii_strcasecmp (dot, ".txt") == 0
         || sc_fail_usage (error, _ ("The name must end in one of %s"),
                           ".gpl, .hex, .txt, .pal, .aco, .ase, .png");
}

GBytes *
sc_palette_parse (GBytes *contents, GError **error)
{
  gsize size = 0;
  const void *data = g_bytes_get_data (contents, &size);
  ScEntries entries = { 0 };

  if (size > SC_MAX_PALETTE_BYTES)
    {
      sc_fail (error, _ ("The file is larger than a palette can be (%d MiB)"),
               SC_MAX_PALETTE_BYTES >> 20);
      return NULL;
    }

  /* Some signatures are letters that a list may start with. */
  gboolean is_image = sc_signature_find (contents) != NULL && memchr (data, '\0', size) != NULL;

  if (!(sc_is_ase (contents)   ? sc_read_ase
        : sc_is_aco (contents) ? sc_read_aco
        : is_image             ? sc_read_strip
                               : sc_read_palette_text) (contents, &entries, error))
    return NULL;
  if (entries.count > 0)
    return g_bytes_new (entries.colors, entries.count * sizeof (ScColor));
  sc_fail (error, _ ("The palette has no colors"));
  return NULL;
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
sc_palette_encode (const ScColor *colors, int count, ScPaletteFormat format, GError **error)
{
  ScEntries entries = { 0 };

  for (int i = 0; i < count; i++)
    if (!sc_entries_add (&entries, colors[i], error))
      return NULL;
  return format == SC_PALETTE_PNG ? sc_write_strip (&entries, error)
                                  : formats[format].write (&entries);
}
