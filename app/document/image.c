#include "config.h"

#include "app/document/image.h"

#include <glib/gi18n-lib.h>

#include "gpu/pixels/pixels-math.h"

/* A 14-bit sensor fills this much of a 16-bit file. */
#define NARROW_SHARE 0.25f

ScSampleFormat
sc_sample_format (ScSampleType type, int colors, gboolean has_alpha)
{
  return (ScSampleFormat){ type, colors, has_alpha != FALSE, 0.0f, sc_sample_full_scale (type) };
}

ScImage *
sc_image_new (int width, int height, ScSampleType type, int colors, gboolean has_alpha,
              void *samples)
{
  ScImage *image = g_atomic_rc_box_new0 (ScImage);

  image->width = width;
  image->height = height;
  image->page = image->n_pages = 1;
  image->format = sc_sample_format (type, colors, has_alpha);
  if (samples != NULL)
    image->samples =
        g_bytes_new_take (samples, sc_sample_format_pixel_size (&image->format) * width * height);
  return image;
}

ScImage *
sc_image_ref (ScImage *image)
{
  return g_atomic_rc_box_acquire (image);
}

static void
clear_image (gpointer data)
{
  ScImage *image = data;

  g_bytes_unref (image->samples);
  g_bytes_unref (image->profile);
  g_free (image->note);
  g_bytes_unref (image->exif);
  g_bytes_unref (image->palette);
  g_free (image->path);
  g_bytes_unref (image->encoded);
  g_free (image->checksum);
}

void
sc_image_unref (ScImage *image)
{
  g_atomic_rc_box_release_full (image, clear_image);
}

gboolean
sc_image_is_stretched (const ScImage *image)
{
  return image->format.black != 0.0f
         || image->format.white != sc_sample_full_scale (image->format.type);
}

gboolean
sc_image_has_holes (const ScImage *image)
{
  const ScSampleFormat *format = &image->format;
  const void *samples = g_bytes_get_data (image->samples, NULL);

  for (ptrdiff_t pixel = 0; format->has_alpha && pixel < sc_index (0, image->height, image->width);
       pixel++)
    if (!(2 * sc_load_sample (samples, format->type, pixel * (format->colors + 1) + format->colors)
          >= sc_sample_full_scale (format->type)))
      return TRUE;
  return FALSE;
}

void
sc_image_add_note (ScImage *image, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *sentence = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_autofree char *earlier = image->note;
  image->note = earlier != NULL ? g_strconcat (earlier, " ", sentence, NULL) : g_strdup (sentence);
}

void
sc_image_fit_range (ScImage *image)
{
  ScSampleFormat *format = &image->format;
  if (format->type == SC_SAMPLE_U8)
    return;

  const void *samples = g_bytes_get_data (image->samples, NULL);
  float low = INFINITY, high = -INFINITY;
  gulong not_finite = 0;
  for (ptrdiff_t pixel = 0; pixel < sc_index (0, image->height, image->width); pixel++)
    for (int c = 0; c < format->colors; c++)
      {
        float value = sc_load_sample (samples, format->type,
                                      pixel * (format->colors + format->has_alpha) + c);
        not_finite += !isfinite (value);
        low = isfinite (value) ? sc_minf (low, value) : low;
        high = isfinite (value) ? sc_maxf (high, value) : high;
      }

  if (not_finite > 0)
    sc_image_add_note (image, _ ("Samples that are NaN or infinite (%lu) count as black or white."),
                       not_finite);
  if (high > low
      && (high - low <= NARROW_SHARE * format->white || low < 0.0f || high > format->white))
    {
      format->black = low;
      format->white = high;
      sc_image_add_note (
          image,
          _ ("Values from %g to %g are stretched for display; exports keep the file’s range."), low,
          high);
    }
}

ScRect
sc_image_bound_nonzero (const ScImage *image)
{
  const guint8 *pixels = g_bytes_get_data (image->samples, NULL);
  int left = image->width, top = image->height, right = 0, bottom = 0;

  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++)
      if (pixels[sc_index (x, y, image->width)] != 0)
        {
          left = MIN (left, x);
          top = MIN (top, y);
          right = MAX (right, x + 1);
          bottom = y + 1;
        }
  return right > 0 ? (ScRect){ left, top, right - left, bottom - top } : (ScRect){ 0 };
}
