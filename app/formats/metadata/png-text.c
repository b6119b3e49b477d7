#include "app/formats/metadata/png-text.h"

#include "app/formats/metadata/exif.h"
#include "app/formats/metadata/iptc.h"

#define RAW_PROFILE "Raw profile type "

/* As ImageMagick, GIMP and ExifTool write a block: a line with its name, one with its size, and
 * then hex digits. */
static GBytes *
decode_block (const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text + strspn (text, "\n"), "\n", 3);
  GString *block = g_string_new (NULL);

  for (const char *at = g_strv_length (lines) == 3 ? lines[2] : "";
       at += strspn (at, " \r\n"), g_ascii_isxdigit (at[0]) && g_ascii_isxdigit (at[1]); at += 2)
    g_string_append_c (block,
                       (char) (16 * g_ascii_xdigit_value (at[0]) + g_ascii_xdigit_value (at[1])));
  return g_string_free_to_bytes (block);
}

static void
read_block (const char *kind, const char *text, ScMetadata *metadata)
{
  g_autoptr (GBytes) block = decode_block (text);
  gsize size = 0;
  const guint8 *data = g_bytes_get_data (block, &size);

  if (size == 0)
    return;
  if (metadata->exif == NULL && (g_str_equal (kind, "exif") || g_str_equal (kind, "APP1")))
    metadata->exif = sc_exif_new (data, size);
  else if (metadata->xmp == NULL && g_str_equal (kind, "xmp"))
    metadata->xmp = g_bytes_ref (block);
  else if (metadata->iptc == NULL && (g_str_equal (kind, "iptc") || g_str_equal (kind, "8bim")))
    metadata->iptc = sc_iptc_from_block (data, size);
}

void
sc_png_text_read (const char *key, const char *text, ScMetadata *metadata)
{
  if (g_str_has_prefix (key, RAW_PROFILE))
    read_block (key + strlen (RAW_PROFILE), text, metadata);
  else if (g_str_equal (key, "Author"))
    sc_exif_add_text (&metadata->exif, SC_TAG_ARTIST, text);
  else if (g_str_equal (key, "Copyright"))
    sc_exif_add_text (&metadata->exif, SC_TAG_COPYRIGHT, text);
}
