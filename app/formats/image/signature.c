#include "app/formats/image/signature.h"

#include <string.h>

#include "app/formats/image/readers.h"
#include "app/formats/image/vips-reader.h"

static gint64
read_number (const guint8 *data, int size, int byte_order)
{
  gint64 number = 0;

  for (int i = 0; i < size; i++)
    number = number << 8 | data[byte_order == G_BIG_ENDIAN ? i : size - 1 - i];
  return number;
}

static ScHeader
peek_png (const guint8 *data, gsize size)
{
  if (size < 24 || memcmp (data + 12, "IHDR", 4) != 0)
    return (ScHeader){ 0 };
  return (ScHeader){ read_number (data + 16, 4, G_BIG_ENDIAN),
                     read_number (data + 20, 4, G_BIG_ENDIAN) };
}

static ScHeader
peek_gif (const guint8 *data, gsize size)
{
  if (size < 10)
    return (ScHeader){ 0 };
  return (ScHeader){ read_number (data + 6, 2, G_LITTLE_ENDIAN),
                     read_number (data + 8, 2, G_LITTLE_ENDIAN) };
}

static ScHeader
peek_bmp (const guint8 *data, gsize size)
{
  gint64 header_size = size >= 46 ? read_number (data + 14, 4, G_LITTLE_ENDIAN) : 0;

  if (header_size < 40 || header_size > 124)
    return (ScHeader){ 0 };

  /* The height is negative where the top row comes first. */
  gint64 height = (gint32) read_number (data + 22, 4, G_LITTLE_ENDIAN);

  return (ScHeader){ read_number (data + 18, 4, G_LITTLE_ENDIAN), ABS (height),
                     .dots_per_meter = { read_number (data + 38, 4, G_LITTLE_ENDIAN),
                                         read_number (data + 42, 4, G_LITTLE_ENDIAN) } };
}

static ScHeader
peek_pnm (const guint8 *data, gsize size)
{
  gboolean is_bitmap = data[1] == '1' || data[1] == '4';
  gint64 numbers[3] = { 0 };
  gsize at = 2;

  for (int i = 0; i < (is_bitmap ? 2 : 3); i++)
    {
      for (gboolean in_comment = FALSE;
           at < size && (in_comment || data[at] == '#' || g_ascii_isspace (data[at])); at++)
        in_comment = data[at] == '#' || (in_comment && data[at] != '\n');
      for (; at < size && g_ascii_isdigit (data[at]); at++)
        numbers[i] = MIN (10 * numbers[i] + (data[at] - '0'), G_MAXINT);
    }
  return (ScHeader){ numbers[0], numbers[1], (int) numbers[2],
                     .is_empty = numbers[0] * numbers[1] == 0 };
}

/* Only these loaders ever see a file, whatever else libvips was built with. */
static const ScSignature signatures[] = {
  { "PNG", 0, "\x89PNG", sc_read_png, "pngload_source", peek_png },
  { "JPEG", 0, "\xff\xd8\xff", sc_read_jpeg },
  { "TIFF", 0, "II*", sc_read_tiff, "tiffload_source" },
  { "TIFF", 0, "II+", sc_read_tiff, "tiffload_source" },
  { "TIFF", 0, "MM", sc_read_tiff, "tiffload_source" },
  { "WebP", 8, "WEBP", sc_read_with_vips, "webpload_source" },
  { "GIF", 0, "GIF8", sc_read_with_vips, "gifload_source", peek_gif },
  { "AVIF", 4, "ftypavi", sc_read_heif },
  { "HEIF", 4, "ftyphe", sc_read_heif },
  { "HEIF", 4, "ftypmif", sc_read_heif },
  { "HEIF", 4, "ftypmsf", sc_read_heif },
  { "JPEG XL", 0, "\xff\x0a", sc_read_jxl },
  { "JPEG XL", 4, "JXL \r\n", sc_read_jxl },
  { "BMP", 0, "BM", sc_read_with_vips, "magickload_buffer", peek_bmp },
  { "PNM", 0, "P1", sc_read_with_vips, "ppmload_source", peek_pnm },
  { "PNM", 0, "P2", sc_read_with_vips, "ppmload_source", peek_pnm },
  { "PNM", 0, "P3", sc_read_with_vips, "ppmload_source", peek_pnm },
  { "PNM", 0, "P4", sc_read_with_vips, "ppmload_source", peek_pnm },
  { "PNM", 0, "P5", sc_read_with_vips, "ppmload_source", peek_pnm },
  { "PNM", 0, "P6", sc_read_with_vips, "ppmload_source", peek_pnm },
};

const ScSignature *
sc_signature_find (GBytes *contents)
{
  gsize size = 0;
  const char *data = g_bytes_get_data (contents, &size);

  for (const ScSignature *known = signatures; known < signatures + G_N_ELEMENTS (signatures);
       known++)
    if (size >= known->offset + strlen (known->magic)
        && memcmp (data + known->offset, known->magic, strlen (known->magic)) == 0)
      return known;
  return NULL;
}

ScHeader
sc_signature_peek (const ScSignature *signature, GBytes *contents)
{
  return signature->peek != NULL
             ? signature->peek (g_bytes_get_data (contents, NULL), g_bytes_get_size (contents))
             : (ScHeader){ 0 };
}
