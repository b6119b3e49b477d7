/* Lossless WebP through libwebp. libvips would write a rotation tag into every file. */

#include <webp/encode.h>
#include <webp/mux.h>

#include "app/formats/image/encode-private.h"

#define EFFORT 2

static gboolean
add_chunk (WebPMux *mux, const char *name, GBytes *bytes, gsize skip)
{
  return bytes == NULL
         || WebPMuxSetChunk (mux, name,
                             &(WebPData){ (const guint8 *) g_bytes_get_data (bytes, NULL) + skip,
                                          g_bytes_get_size (bytes) - skip },
                             FALSE)
                == WEBP_MUX_OK;
}

static GBytes *
assemble (const WebPData *pixels, const ScImage *image)
{
  WebPMux *mux = WebPMuxCreate (pixels, FALSE);
  WebPData file = { 0 };
  gboolean done = mux != NULL && add_chunk (mux, "ICCP", image->profile, 0)
                  && add_chunk (mux, "EXIF", image->exif, sizeof SC_EXIF_PREFIX)
                  && WebPMuxAssemble (mux, &file) == WEBP_MUX_OK;

  WebPMuxDelete (mux);
  return done ? g_bytes_new_with_free_func (file.bytes, file.size, WebPFree, (void *) file.bytes)
              : NULL;
}

GBytes *
sc_webp_encode (const ScImage *image, char **detail)
{
  WebPConfig config;
  WebPPicture picture;
  WebPMemoryWriter pixels;
  GBytes *contents = NULL;

  if (!WebPConfigInit (&config) || !WebPConfigLosslessPreset (&config, EFFORT)
      || !WebPPictureInit (&picture))
    return NULL;
  WebPMemoryWriterInit (&pixels);
  config.exact = config.thread_level = picture.use_argb = TRUE;
  picture.width = image->width;
  picture.height = image->height;
  picture.writer = WebPMemoryWrite;
  picture.custom_ptr = &pixels;
  if ((image->format.has_alpha ? WebPPictureImportRGBA : WebPPictureImportRGB) (
          &picture, g_bytes_get_data (image->samples, NULL),
          image->width * (3 + image->format.has_alpha))
      && WebPEncode (&config, &picture))
    contents = assemble (&(WebPData){ pixels.mem, pixels.size }, image);
  else
    *detail = g_strdup_printf ("libwebp error %d", picture.error_code);
  WebPPictureFree (&picture);
  WebPMemoryWriterClear (&pixels);
  return contents;
}
