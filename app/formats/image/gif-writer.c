/* GIF through giflib. libvips would choose a palette of its own. */

#include <gif_lib.h>

#include "app/formats/image/writers.h"

static int
on_write (GifFileType *gif, const GifByteType *data, int size)
{
  return g_output_stream_write_all (gif->UserData, data, size, NULL, NULL, NULL) ? size : 0;
}

static gboolean
write_gif (GifFileType *gif, const ScImage *image)
{
  const guint8 (*entries)[4] = g_bytes_get_data (image->palette, NULL);
  int count = (int) (g_bytes_get_size (image->palette) / 4), bits = GifBitSize (count);
  GraphicsControlBlock control = { .TransparentColor = NO_TRANSPARENT_COLOR };
  GifColorType colors[256];
  GifByteType extension[4];

  /* The table's length is a power of two, so the last colour repeats. */
  for (int i = 0; i < 1 << bits; i++)
    {
      const guint8 *entry = entries[MIN (i, count - 1)];

      colors[i] = (GifColorType){ entry[0], entry[1], entry[2] };
      if (i < count && entry[3] == 0)
        control.TransparentColor = i;
    }
  EGifSetGifVersion (gif, true);

  gboolean ok = EGifPutScreenDesc (gif, image->width, image->height, 8, 0,
                                   &(ColorMapObject){ 1 << bits, bits, false, colors })
                && EGifPutExtension (gif, GRAPHICS_EXT_FUNC_CODE,
                                     (int) EGifGCBToExtension (&control, extension), extension)
                && EGifPutImageDesc (gif, 0, 0, image->width, image->height, false, NULL);

  for (int y = 0; ok && y < image->height; y++)
    ok = EGifPutLine (gif,
                      (GifPixelType *) g_bytes_get_data (image->samples, NULL)
                          + sc_index (0, y, image->width),
                      image->width);
  return ok;
}

gboolean
sc_write_gif (const ScImage *image, GOutputStream *stream, char **detail)
{
  GifFileType *gif = EGifOpen (stream, on_write, NULL);

  if (gif == NULL)
    return FALSE;

  gboolean written = write_gif (gif, image);

  if (!written && gif->Error != E_GIF_ERR_WRITE_FAILED)
    *detail = g_strdup (GifErrorString (gif->Error));
  return EGifCloseFile (gif, NULL) && written;
}
