/* TIFF through libtiff. libvips would mark a data channel as alpha, and make up a resolution. */

#include "app/error.h"
#include "app/formats/image/tiff-pages.h"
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

static ScTiffFile *
open_for (GOutputStream *stream, const ScImage *image, int n_pages)
{
  return sc_tiff_file_write (stream,
                             g_bytes_get_size (image->samples) * n_pages > BIG_TIFF_FROM_BYTES);
}

/* Every kind of image fits, so only memory can run out. */
static gboolean
write_page (ScTiffFile *file, const ScImage *image, int n_pages)
{
  if (file->tiff == NULL)
    return FALSE;
  describe_samples (file->tiff, image);
  sc_tiff_write_tags (file, &image->metadata, n_pages);
  return write_strips (file->tiff, image);
}

gboolean
sc_write_tiff (const ScImage *image, GOutputStream *stream, char **detail G_GNUC_UNUSED)
{
  g_autoptr (ScTiffFile) file = open_for (stream, image, 1);

  return write_page (file, image, 1);
}

struct ScTiffPages
{
  int count;
  GOutputStream *stream;
  ScTiffFile *file;
};

ScTiffPages *
sc_tiff_pages_new (int count)
{
  ScTiffPages pages = { count, g_memory_output_stream_new (NULL, 0, g_try_realloc, g_free) };

  return g_memdup2 (&pages, sizeof pages);
}

void
sc_tiff_pages_free (ScTiffPages *pages)
{
  g_clear_pointer (&pages->file, sc_tiff_file_free);
  g_object_unref (pages->stream);
  g_free (pages);
}

gboolean
sc_tiff_pages_add (ScTiffPages *pages, const ScImage *image, GError **error)
{
  if (pages->file == NULL)
    pages->file = open_for (pages->stream, image, pages->count);
  return write_page (pages->file, image, pages->count) || sc_fail_memory (error);
}

GBytes *
sc_tiff_pages_finish (ScTiffPages *pages)
{
  g_clear_pointer (&pages->file, sc_tiff_file_free);
  g_output_stream_close (pages->stream, NULL, NULL);
  return g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (pages->stream));
}
