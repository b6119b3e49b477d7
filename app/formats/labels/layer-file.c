#include "config.h"

#include "app/formats/labels/layer-file.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"
#include "app/formats/image/decode.h"

#define BYTES_AT_A_TIME 256

ScImage *
sc_layer_decode (GBytes *contents, const ScImage *photo, GError **error)
{
  g_autoptr (ScImage) image = sc_image_decode (contents, NULL, error);

  if (image == NULL || (image->width == photo->width && image->height == photo->height))
    return g_steal_pointer (&image);
  sc_fail (error, _ ("It is %d×%d pixels, but the image is %d×%d"), image->width, image->height,
           photo->width, photo->height);
  return NULL;
}

ptrdiff_t
sc_layer_skip_run (const ScImage *image, ptrdiff_t pixel)
{
  gsize step = sc_sample_format_pixel_size (&image->format), size = 0, at = (pixel + 1) * step;
  const guint8 *bytes = g_bytes_get_data (image->samples, &size);

  while (at + BYTES_AT_A_TIME <= size
         && memcmp (bytes + at, bytes + at - step, BYTES_AT_A_TIME) == 0)
    at += BYTES_AT_A_TIME;
  while (at < size && bytes[at] == bytes[at - step])
    at++;
  return (ptrdiff_t) (at / step);
}

gboolean
sc_layer_has_color (const ScImage *image)
{
  for (ptrdiff_t pixel = 0;
       image->format.colors == 3 && pixel < sc_index (0, image->height, image->width);
       pixel = sc_layer_skip_run (image, pixel))
    {
      ScLayerPixel mark = sc_layer_read (image, pixel);
      if (mark.visible && !sc_layer_is_grey (mark))
        return TRUE;
    }
  return FALSE;
}
