#include "config.h"

#include "app/formats/image/channel-view.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"
#include "gpu/pixels/pixels-math.h"

/* Two channels show as red and cyan, which nearly everyone can tell apart. */
int
sc_image_shown_channel (const ScImage *image, int color)
{
  return image->channel != 0 ? image->channel - 1
                             : MIN (color, sc_image_get_channels (image)->format.colors - 1);
}

/* One missing sample spoils a measured pixel, but in 8 bits a 0 or 255 is also part of many colors.
 */
static gboolean
lacks_data (const ScImage *image, int colors, ptrdiff_t pixel)
{
  const ScImage *file = sc_image_get_channels (image);
  const void *samples = g_bytes_get_data (file->samples, NULL);
  ptrdiff_t first = pixel * (file->format.colors + file->format.has_alpha);
  int missing = 0;

  for (int c = 0; c < colors; c++)
    missing += sc_metadata_is_no_data (
        &image->metadata,
        sc_load_sample (samples, file->format.type, first + sc_image_shown_channel (image, c)));
  return file->format.type == SC_SAMPLE_FLOAT ? missing > 0 : missing == colors;
}

static gboolean
has_gaps (const ScImage *image, int colors)
{
  for (ptrdiff_t pixel = 0;
       image->metadata.has_no_data && pixel < sc_index (0, image->height, image->width); pixel++)
    if (lacks_data (image, colors, pixel))
      return TRUE;
  return FALSE;
}

static void
fill_view (ScImage *image, gboolean with_gaps)
{
  const ScSampleFormat *view = &image->format, *file = &image->channels->format;
  const void *from = g_bytes_get_data (image->channels->samples, NULL);
  void *to = sc_image_edit_samples (image);
  int shown[3];

  for (int c = 0; c < 3; c++)
    shown[c] = sc_image_shown_channel (image, c);
  for (ptrdiff_t pixel = 0; pixel < sc_index (0, image->height, image->width); pixel++)
    {
      ptrdiff_t source = pixel * (file->colors + file->has_alpha),
                target = pixel * (view->colors + view->has_alpha);

      for (int c = 0; c < MIN (view->colors, 3); c++)
        sc_store_sample (to, view->type, target + c,
                         sc_load_sample (from, file->type, source + shown[c]));
      if (view->has_alpha)
        sc_store_sample (to, view->type, target + view->colors,
                         with_gaps && lacks_data (image, view->colors, pixel) ? 0
                         : file->has_alpha
                             ? sc_load_sample (from, file->type, source + file->colors)
                             : sc_sample_full_scale (view->type));
    }
}

gboolean
sc_image_show_channels (ScImage *image, int channel, GError **error)
{
  ScSampleFormat file = image->format;

  if (channel > file.colors)
    return sc_fail (error, _ ("There is no channel %d; the last is %d"), channel, file.colors);
  image->channel = file.colors > 1 ? channel : 0;

  int colors = channel != 0 || file.colors == 1 ? 1 : 3;
  gboolean with_gaps = has_gaps (image, colors);

  if (colors == file.colors && !with_gaps)
    return TRUE;

  g_autoptr (ScImage) view = sc_image_allocate (image->width, image->height, file.type, colors,
                                                file.has_alpha || with_gaps, error);

  if (view == NULL)
    return FALSE;
  image->channels =
      sc_image_new (image->width, image->height, file.type, file.colors, file.has_alpha, NULL);
  image->channels->samples = image->samples;
  image->samples = g_steal_pointer (&view->samples);
  image->format = view->format;
  fill_view (image, with_gaps);

  /* What was said of all channels does not hold for one. */
  if (image->channel != 0)
    {
      g_clear_pointer (&image->profile, g_bytes_unref);
      g_clear_pointer (&image->metadata.geo[SC_GEO_BANDS], g_bytes_unref);
    }
  else if (file.colors == 2)
    sc_image_add_note (image, _ ("The file has 2 channels, which are shown as red and cyan."));
  else if (file.colors > 3)
    sc_image_add_note (image, _ ("The file has %d channels, and the first three are shown."),
                       file.colors);
  return TRUE;
}
