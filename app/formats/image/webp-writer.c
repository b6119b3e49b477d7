/* WebP through libwebp. libvips would write a rotation tag into every file. */

#include <webp/encode.h>
#include <webp/mux.h>

#include "app/formats/image/writers.h"
#include "app/formats/metadata/exif.h"

#define EFFORT 2

static gboolean
add_chunk (WebPMux *mux, const char *name, GBytes *bytes)
{
  return bytes == NULL
         || WebPMuxSetChunk (
                mux, name, &(WebPData){ g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes) },
                FALSE)
                == WEBP_MUX_OK;
}

static gboolean
assemble (const WebPData *pixels, const ScImage *image, GOutputStream *stream)
{
  g_autoptr (GBytes) exif = sc_exif_with_dpi (&image->metadata);
  WebPMux *mux = WebPMuxCreate (pixels, FALSE);
  WebPData file = { 0 };
  gboolean done = mux != NULL && add_chunk (mux, "ICCP", image->profile)
                  && add_chunk (mux, "EXIF", exif) && add_chunk (mux, "XMP ", image->metadata.xmp)
                  && WebPMuxAssemble (mux, &file) == WEBP_MUX_OK
                  && g_output_stream_write_all (stream, file.bytes, file.size, NULL, NULL, NULL);

  WebPDataClear (&file);
  WebPMuxDelete (mux);
  return done;
}

gboolean
sc_write_webp (const ScImage *image, int quality, GOutputStream *stream, char **detail)
{
  WebPConfig config;
  WebPPicture picture;
  WebPMemoryWriter pixels;
  gboolean written = FALSE;

  if (!WebPConfigPreset (&config, WEBP_PRESET_DEFAULT, (float) quality)
      || (quality == 100 && !WebPConfigLosslessPreset (&config, EFFORT))
      || !WebPPictureInit (&picture))
    return FALSE;
  WebPMemoryWriterInit (&pixels);
  config.exact = config.lossless;
  config.use_sharp_yuv = config.thread_level = picture.use_argb = TRUE;
  picture.width = image->width;
  picture.height = image->height;
  picture.writer = WebPMemoryWrite;
  picture.custom_ptr = &pixels;
  if ((image->format.has_alpha ? WebPPictureImportRGBA : WebPPictureImportRGB) (
          &picture, g_bytes_get_data (image->samples, NULL),
          image->width * (3 + image->format.has_alpha))
      && WebPEncode (&config, &picture))
    written = assemble (&(WebPData){ pixels.mem, pixels.size }, image, stream);
  else if (picture.error_code > VP8_ENC_ERROR_BITSTREAM_OUT_OF_MEMORY)
    *detail = g_strdup_printf ("libwebp error %d", picture.error_code);
  WebPPictureFree (&picture);
  WebPMemoryWriterClear (&pixels);
  return written;
}
