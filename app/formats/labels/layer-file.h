/* What stroke and mask files share: they are images of the photo's size. */
#pragma once

#include "app/document/image.h"
#include "gpu/pixels/pixels-math.h"

typedef struct
{
  float color[3]; /* as stored */
  gboolean visible;
} ScLayerPixel;

/* The message does not name the file. */
ScImage *sc_layer_decode (GBytes *contents, const ScImage *photo, GError **error);
gboolean sc_layer_has_color (const ScImage *image);
/* The first later pixel that differs, or the number of pixels. A layer is mostly long runs. */
ptrdiff_t sc_layer_skip_run (const ScImage *image, ptrdiff_t pixel);

static inline ScLayerPixel
sc_layer_read (const ScImage *image, ptrdiff_t pixel)
{
  const ScSampleFormat *format = &image->format;
  const void *samples = g_bytes_get_data (image->samples, NULL);
  ptrdiff_t first = pixel * (format->colors + format->has_alpha);
  ScLayerPixel mark = { .visible =
                            !format->has_alpha
                            || 2 * sc_load_sample (samples, format->type, first + format->colors)
                                   >= sc_sample_full_scale (format->type) };

  for (int c = 0; c < 3; c++)
    mark.color[c] = sc_load_sample (samples, format->type, first + MIN (c, format->colors - 1));
  return mark;
}

static inline gboolean
sc_layer_is_grey (ScLayerPixel mark)
{
  return mark.color[0] == mark.color[1] && mark.color[1] == mark.color[2];
}
