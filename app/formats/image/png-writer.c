/* PNG through libpng. libvips would add metadata to masks, and reorder palettes. */

#include <png.h>

#include "app/formats/image/writers.h"

/* Photos come out a few percent larger than at zlib's default, in a third of the time. */
#define COMPRESSION_LEVEL 3

static void
on_error (png_structp png, const char *message)
{
  if (strstr (message, "memory") == NULL)
    *(char **) png_get_error_ptr (png) = g_strdup (message);
  png_longjmp (png, 1);
}

static void
on_warning (png_structp png G_GNUC_UNUSED, const char *message)
{
  g_debug ("libpng: %s", message);
}

static void
on_write (png_structp png, png_bytep data, size_t size)
{
  if (!g_output_stream_write_all (png_get_io_ptr (png), data, size, NULL, NULL, NULL))
    png_longjmp (png, 1);
}

static void
on_flush (png_structp png G_GNUC_UNUSED)
{
}

static void
set_palette (png_structp png, png_infop info, GBytes *palette)
{
  const guint8 (*entries)[4] = g_bytes_get_data (palette, NULL);
  int count = (int) (g_bytes_get_size (palette) / 4), n_opacities = 0;
  png_color colors[PNG_MAX_PALETTE_LENGTH];
  png_byte opacities[PNG_MAX_PALETTE_LENGTH];

  for (int i = 0; i < count; i++)
    {
      colors[i] = (png_color){ entries[i][0], entries[i][1], entries[i][2] };
      opacities[i] = entries[i][3];
      n_opacities = opacities[i] < 255 ? i + 1 : n_opacities;
    }
  png_set_PLTE (png, info, colors, count);
  if (n_opacities > 0)
    png_set_tRNS (png, info, opacities, n_opacities, NULL);
  png_set_filter (png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
}

static void
set_metadata (png_structp png, png_infop info, const ScMetadata *metadata)
{
  const double *dpi = metadata->dpi;

  if (dpi[0] > 0 && MAX (dpi[0], dpi[1]) / SC_METERS_PER_INCH < PNG_UINT_31_MAX)
    png_set_pHYs (png, info, (png_uint_32) round (dpi[0] / SC_METERS_PER_INCH),
                  (png_uint_32) round (dpi[1] / SC_METERS_PER_INCH), PNG_RESOLUTION_METER);
  if (metadata->exif != NULL)
    png_set_eXIf_1 (png, info, g_bytes_get_size (metadata->exif),
                    (png_bytep) g_bytes_get_data (metadata->exif, NULL));
  if (metadata->xmp != NULL)
    {
      g_autofree char *xmp =
          g_strndup (g_bytes_get_data (metadata->xmp, NULL), g_bytes_get_size (metadata->xmp));

      png_set_text (png, info,
                    &(png_text){ PNG_ITXT_COMPRESSION_NONE, (char *) "XML:com.adobe.xmp", xmp }, 1);
    }
}

static gboolean
write_png (png_structp png, png_infop info, const ScImage *image)
{
  const ScSampleFormat *format = &image->format;
  const guint8 *samples = g_bytes_get_data (image->samples, NULL);

  if (setjmp (png_jmpbuf (png)))
    return FALSE;

  /* libpng knows some widespread profiles to be slightly wrong, which is no reason to fail. */
  png_set_benign_errors (png, TRUE);
  png_set_option (png, PNG_SKIP_sRGB_CHECK_PROFILE, PNG_OPTION_ON);
  png_set_compression_level (png, COMPRESSION_LEVEL);
  png_set_IHDR (png, info, image->width, image->height, format->type == SC_SAMPLE_U16 ? 16 : 8,
                image->palette != NULL ? PNG_COLOR_TYPE_PALETTE
                                       : (format->colors == 3 ? PNG_COLOR_MASK_COLOR : 0)
                                             | (format->has_alpha ? PNG_COLOR_MASK_ALPHA : 0),
                PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_filter (png, PNG_FILTER_TYPE_BASE, PNG_FILTER_SUB | PNG_FILTER_UP);
  if (image->profile != NULL)
    png_set_iCCP (png, info, "ICC profile", PNG_COMPRESSION_TYPE_BASE,
                  g_bytes_get_data (image->profile, NULL), g_bytes_get_size (image->profile));

  if (image->palette != NULL)
    set_palette (png, info, image->palette);
  set_metadata (png, info, &image->metadata);
  png_write_info (png, info);
  if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
    png_set_swap (png);
  for (int y = 0; y < image->height; y++)
    png_write_row (png,
                   samples + sc_index (0, y, image->width) * sc_sample_format_pixel_size (format));
  png_write_end (png, NULL);
  return TRUE;
}

gboolean
sc_write_png (const ScImage *image, GOutputStream *stream, char **detail)
{
  png_structp png = png_create_write_struct (PNG_LIBPNG_VER_STRING, detail, on_error, on_warning);
  png_infop info = png_create_info_struct (png);

  png_set_write_fn (png, stream, on_write, on_flush);
  gboolean written = info != NULL && write_png (png, info, image);
  png_destroy_write_struct (&png, &info);

  return written;
}
