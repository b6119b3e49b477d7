#include "app/formats/image/signature.h"

#include <string.h>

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
  gint64 header_size = size >= 26 ? read_number (data + 14, 4, G_LITTLE_ENDIAN) : 0;

  if (header_size < 40 || header_size > 124)
    return (ScHeader){ 0 };

  /* The height is negative where the top row comes first. */
  gint64 height = (gint32) read_number (data + 22, 4, G_LITTLE_ENDIAN);

  return (ScHeader){ read_number (data + 18, 4, G_LITTLE_ENDIAN), ABS (height) };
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
  return (ScHeader){ numbers[0], numbers[1], (int) numbers[2] };
}

/* Only these loaders ever see a file, whatever else libvips was built with. */
static const ScSignature signatures[] = {
  { "PNG", "pngload_source", 0, "\x89PNG", peek_png },
  { "JPEG", "jpegload_source", 0, "\xff\xd8\xff" },
  { "TIFF", "tiffload_source", 0, "II*" },
  { "TIFF", "tiffload_source", 0, "II+" },
  { "TIFF", "tiffload_source", 0, "MM" },
  { "WebP", "webpload_source", 8, "WEBP" },
  { "GIF", "gifload_source", 0, "GIF8", peek_gif },
  { "AVIF", NULL, 4, "ftypavi" },
  { "HEIF", NULL, 4, "ftyphe" },
  { "HEIF", NULL, 4, "ftypmif" },
  { "HEIF", NULL, 4, "ftypmsf" },
  { "BMP", "magickload_buffer", 0, "BM", peek_bmp },
  { "PNM", "ppmload_source", 0, "P1", peek_pnm },
  { "PNM", "ppmload_source", 0, "P2", peek_pnm },
  { "PNM", "ppmload_source", 0, "P3", peek_pnm },
  { "PNM", "ppmload_source", 0, "P4", peek_pnm },
  { "PNM", "ppmload_source", 0, "P5", peek_pnm },
  { "PNM", "ppmload_source", 0, "P6", peek_pnm },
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
