#include "config.h"

#include "app/formats/image/reading.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"
#include "app/formats/image/color-space.h"
#include "app/formats/image/profile.h"
#include "gpu/pixels/pixels-math.h"

gboolean
sc_check_page (int page, int n_pages, GError **error)
{
  return page <= n_pages
         || sc_fail (error, _ ("There is no page %d; the last is %d"), page, n_pages);
}

gboolean
sc_reading_check_size (const ScReading *reading, gint64 width, gint64 height, GError **error)
{
  gint64 most = reading->options.most_pixels;

  return sc_check_image_size (width, height, error)
         && (most == 0 || width * height <= most || sc_fail_memory (error));
}

gboolean
sc_reading_fail_damaged (const ScReading *reading, const char *detail, GError **error)
{
  g_autofree char *valid = g_utf8_make_valid (detail, -1);

  return sc_fail (error, _ ("The %s file is truncated or damaged (%s)"), reading->format, valid);
}

gboolean
sc_reading_fail_unsupported (const ScReading *reading, const char *detail, GError **error)
{
  g_autofree char *valid = g_utf8_make_valid (detail, -1);

  return sc_fail (error, _ ("This kind of %s file is not supported (%s)"), reading->format, valid);
}

gboolean
sc_reading_weigh_damage (const ScReading *reading, ScImage *image, const char *detail,
                         GError **error)
{
  if (detail == NULL)
    return TRUE;
  if (reading->options.allow_damage)
    {
      sc_image_add_note (image, _ ("The file is damaged, so parts of the image may be wrong."));
      return TRUE;
    }
  sc_reading_fail_damaged (reading, detail, error);
  if (error != NULL)
    (*error)->code = SC_ERROR_DAMAGED;
  return FALSE;
}

void
sc_image_offer_profile (ScImage *image, GBytes *profile)
{
  if (profile != NULL && sc_profile_suits (profile, image->format.colors == 1 ? 1 : 3))
    image->profile = g_bytes_ref (profile);
  else
    sc_image_add_note (
        image, _ ("The color profile is damaged or does not fit the image, so sRGB is assumed."));
}

void
sc_image_offer_cicp (ScImage *image, int primaries, int transfer)
{
  ScColorSpace space;

  if (!sc_color_space_from_cicp (primaries, transfer, &space))
    sc_image_offer_profile (image, NULL);
  else if (!sc_color_space_is_srgb (&space))
    {
      g_autoptr (GBytes) profile = sc_color_space_to_profile (&space, image->format.colors);

      sc_image_offer_profile (image, profile);
    }
  if (sc_cicp_is_hdr (transfer))
    sc_image_note_hdr (image);
}

void
sc_image_note_hdr (ScImage *image)
{
  sc_image_add_note (image, _ ("The image has a high dynamic range, which is not tone-mapped."));
}

void
sc_image_note_animation (ScImage *image, gint64 n_frames)
{
  if (n_frames > 1)
    sc_image_add_note (
        image, _ ("The file is an animation of %ld frames, and only its still image is read."),
        (long) n_frames);
}

void
sc_image_widen (ScImage *image, int maximum)
{
  ScSampleType type = image->format.type;
  ptrdiff_t count = (ptrdiff_t) (g_bytes_get_size (image->samples) / sc_sample_size (type));
  void *samples = sc_image_edit_samples (image);

  if (maximum <= 0 || type == SC_SAMPLE_FLOAT || (float) maximum >= sc_sample_full_scale (type))
    return;
  for (ptrdiff_t i = 0; i < count; i++)
    sc_store_sample (samples, type, i,
                     sc_load_sample (samples, type, i) * sc_sample_full_scale (type)
                         / (float) maximum);
}

void
sc_image_unpremultiply (ScImage *image, int colors)
{
  const ScSampleFormat *format = &image->format;
  void *samples = sc_image_edit_samples (image);

  for (ptrdiff_t pixel = 0; format->has_alpha && pixel < sc_index (0, image->height, image->width);
       pixel++)
    {
      ptrdiff_t first = pixel * (format->colors + 1);
      float opacity = sc_load_sample (samples, format->type, first + format->colors)
                      / sc_sample_full_scale (format->type);

      for (int c = 0; c < colors && opacity > 0; c++)
        sc_store_sample (samples, format->type, first + c,
                         sc_load_sample (samples, format->type, first + c) / opacity);
    }
}
