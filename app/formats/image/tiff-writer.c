/* TIFF through libtiff. libvips would mark a data channel as alpha, and make up a resolution. */

#include "app/formats/image/tiff-tags.h"
#include "app/formats/image/writers.h"

#define BIG_TIFF_FROM_BYTES ((gsize) 3 << 30)
#define STRIP_BYTES (256 << 10)

static void
describe_samples (TIFF *tiff, const ScImage *image)
{
  const ScSampleFormat *format = &image->format;
  gboolean is_rgb = format->colors == 3 || (format->colors > 3 && image->has_rgb),
           is_float = format->type == SC_SAMPLE_FLOAT;
  int n_samples = format->colors + format->has_alpha, n_extras = n_samples - (is_rgb ? 3 : 1);
  g_autofree guint16 *extras = g_new0 (guint16, n_extras + 1);

  TIFFSetField (tiff, TIFFTAG_IMAGEWIDTH, image->width);
  TIFFSetField (tiff, TIFFTAG_IMAGELENGTH, image->height);
  TIFFSetField (tiff, TIFFTAG_SAMPLESPERPIXEL, n_samples);
  TIFFSetField (tiff, TIFFTAG_BITSPERSAMPLE, 8 * (int) sc_sample_size (format->type));
  TIFFSetField (tiff, TIFFTAG_SAMPLEFORMAT, is_float ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT);
  TIFFSetField (tiff, TIFFTAG_PHOTOMETRIC, is_rgb ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
  TIFFSetField (tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  TIFFSetField (tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
  TIFFSetField (tiff, TIFFTAG_PREDICTOR, is_float ? PREDICTOR_NONE : PREDICTOR_HORIZONTAL);
  if (format->has_alpha)
    extras[n_extras - 1] = EXTRASAMPLE_UNASSALPHA;
  if (n_extras > 0)
    TIFFSetField (tiff, TIFFTAG_EXTRASAMPLES, n_extras, extras);
  if (image->profile != NULL)
    TIFFSetField (tiff, TIFFTAG_ICCPROFILE, (guint32) g_bytes_get_size (image->profile),
                  g_bytes_get_data (image->profile, NULL));
}

static gboolean
write_strips (TIFF *tiff, const ScImage *image)
{
  gsize size = 0;
  const guint8 *samples = g_bytes_get_data (image->samples, &size);
  gsize row_size = size / image->height,
        rows = CLAMP (STRIP_BYTES / row_size, 1, (gsize) image->height),
        strip_size = rows * row_size;
  g_autofree guint8 *strip = g_try_malloc (strip_size);
  gboolean ok = strip != NULL && TIFFSetField (tiff, TIFFTAG_ROWSPERSTRIP, (guint32) rows);

  /* The predictor may work in place. */
  for (gsize at = 0; ok && at < size; at += strip_size)
    ok = TIFFWriteEncodedStrip (tiff, at / strip_size,
                                memcpy (strip, samples + at, MIN (strip_size, size - at)),
                                (tmsize_t) MIN (strip_size, size - at))
         >= 0;
  return ok && TIFFWriteDirectory (tiff);
}

/* Every kind of image fits, so only memory can run out. */
gboolean
sc_write_tiff (const ScImage *image, GOutputStream *stream, char **detail G_GNUC_UNUSED)
{
  g_autoptr (ScTiffFile) file =
      sc_tiff_file_write (stream, g_bytes_get_size (image->samples) > BIG_TIFF_FROM_BYTES);

  if (file->tiff == NULL)
    return FALSE;
  describe_samples (file->tiff, image);
  sc_tiff_write_tags (file, &image->metadata);
  return write_strips (file->tiff, image);
}
