#include "app/export/channels.h"

#include "app/formats/image/channel-view.h"
#include "gpu/pixels/pixels-math.h"

static inline float
sample_at (const ScImage *image, int x, int y, int band)
{
  return sc_load_sample (
      g_bytes_get_data (image->samples, NULL), image->format.type,
      sc_index (x, y, image->width) * (image->format.colors + image->format.has_alpha) + band);
}

static void
set_sample (ScImage *image, int x, int y, int band, float value)
{
  sc_store_sample (sc_image_edit_samples (image), image->format.type,
                   sc_index (x, y, image->width) * (image->format.colors + image->format.has_alpha)
                       + band,
                   value);
}

static float
opacity_at (const ScExportOrigin *origin, int x, int y)
{
  return origin->opacities != NULL ? sample_at (origin->opacities, x, y, 0) / 255 : 1;
}

gboolean
sc_image_may_have_strays (const ScImage *source)
{
  return source->format.type == SC_SAMPLE_FLOAT || sc_image_is_stretched (source);
}

void
sc_export_restore_strays (ScImage *unshared, const ScExportOrigin *origin)
{
  const ScImage *source = origin->source;
  const ScSampleFormat *format = &source->format;

  for (int y = 0; y < unshared->height; y++)
    for (int x = 0; x < unshared->width; x++)
      for (int c = 0; c < format->colors; c++)
        {
          float value = sample_at (source, origin->left + x, origin->top + y, c);

          if ((value < format->black || value > format->white) && isfinite (value)
              && (unshared->format.has_alpha ? opacity_at (origin, x, y) > 0
                                             : opacity_at (origin, x, y) == 1))
            set_sample (unshared, x, y, c, value);
        }
}

static float
restore_sample (const ScImage *picture, const ScExportOrigin *origin, int x, int y, int channel)
{
  const ScImage *source = origin->source, *file = origin->channels;
  const ScMetadata *metadata = &source->metadata;
  gboolean is_shown = channel < picture->format.colors;
  float own = sample_at (file, origin->left + x, origin->top + y,
                         is_shown ? sc_image_shown_channel (source, channel) : channel);
  float opacity = opacity_at (origin, x, y);

  /* On a background, what is hidden shows that background. */
  if (!picture->format.has_alpha && opacity < 1)
    return is_shown ? sample_at (picture, x, y, channel) : own * opacity;
  if (opacity == 0 && !origin->is_cut)
    return own;
  if (opacity == 0 && metadata->has_no_data)
    return metadata->no_data;
  if (!is_shown || sc_metadata_is_no_data (metadata, own))
    return own;
  return sc_metadata_avoid_no_data (metadata, file->format.type,
                                    sample_at (picture, x, y, channel));
}

ScImage *
sc_export_restore_channels (const ScImage *picture, const ScExportOrigin *origin, GError **error)
{
  const ScImage *source = origin->source;
  const ScSampleFormat *file = &source->channels->format;
  gboolean has_alpha = picture->format.has_alpha && (file->has_alpha || origin->is_cut);
  int colors = source->format.colors == 1 || (file->colors == 2 && origin->has_palette)
                   ? picture->format.colors
                   : file->colors;
  ScImage *image =
      sc_image_allocate (picture->width, picture->height, file->type, colors, has_alpha, error);

  if (image == NULL)
    return NULL;
  image->has_rgb = source->has_rgb;
  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++)
      {
        for (int c = 0; c < colors; c++)
          set_sample (image, x, y, c, restore_sample (picture, origin, x, y, c));
        if (has_alpha)
          set_sample (image, x, y, colors, sample_at (picture, x, y, picture->format.colors));
      }
  return image;
}
