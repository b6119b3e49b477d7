#include "config.h"

#include "app/document/image.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"
#include "gpu/core/host-memory.h"
#include "gpu/pixels/pixels-math.h"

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
  sc_metadata_clear (&image->metadata);
  g_clear_pointer (&image->channels, sc_image_unref);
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
sc_check_image_size (gint64 width, gint64 height, GError **error)
{
  if (width > SC_MAX_SIDE || height > SC_MAX_SIDE)
    return sc_fail (error, _ ("The image is %ld×%ld pixels, and the limit is %d a side"),
                    (long) width, (long) height, SC_MAX_SIDE);
  if (width * height > (gint64) SC_MAX_MEGAPIXELS * 1000000)
    return sc_fail (error, _ ("The image is %ld×%ld pixels, and the limit is %d megapixels"),
                    (long) width, (long) height, SC_MAX_MEGAPIXELS);
  return TRUE;
}

ScImage *
sc_image_allocate (int width, int height, ScSampleType type, int colors, gboolean has_alpha,
                   GError **error)
{
  if (!sc_check_image_size (width, height, error))
    return NULL;

  ScSampleFormat format = sc_sample_format (type, colors, has_alpha);
  void *samples = sc_host_allocate (sc_sample_format_pixel_size (&format) * width * height);

  if (samples != NULL)
    return sc_image_new (width, height, type, colors, has_alpha, samples);
  g_set_error (error, SC_ERROR, SC_ERROR_NO_MEMORY,
               _ ("There is not enough free memory for an image of %d×%d pixels"), width, height);
  return NULL;
}

void *
sc_image_edit_samples (ScImage *unshared)
{
  return (void *) g_bytes_get_data (unshared->samples, NULL);
}

const ScImage *
sc_image_get_channels (const ScImage *image)
{
  return image->channels != NULL ? image->channels : image;
}

ScSamples
sc_image_get_samples (const ScImage *image)
{
  const ScImage *file = sc_image_get_channels (image);

  return (ScSamples){ image->width,
                      image->height,
                      file->format,
                      g_bytes_get_data (file->samples, NULL),
                      image->metadata.has_no_data,
                      image->metadata.no_data };
}

gboolean
sc_image_shares_file (const ScImage *one, const ScImage *other)
{
  return g_strcmp0 (one->path, other->path) == 0 && one->encoded == other->encoded
         && g_strcmp0 (one->checksum, other->checksum) == 0;
}

gboolean
sc_image_shows_same_part (const ScImage *one, const ScImage *other)
{
  return one->page == other->page && one->channel == other->channel;
}

gboolean
sc_image_shows_measurements (const ScImage *image)
{
  return image->format.colors == 3 && sc_image_get_channels (image)->format.colors != 3;
}

gboolean
sc_image_is_stretched (const ScImage *image)
{
  return image->format.black != 0.0f
         || image->format.white != sc_sample_full_scale (image->format.type);
}

gboolean
sc_image_has_holes_in (const ScImage *image, const ScRegion *region)
{
  ScSamples shown = { image->width, image->height, image->format,
                      g_bytes_get_data (image->samples, NULL) };

  for (int i = 0; image->format.has_alpha && region != NULL && i < region->n_spans; i++)
    for (int x = region->spans[i].left; x < region->spans[i].end; x++)
      if (!sc_samples_is_opaque (&shown, sc_index (x, region->spans[i].y, image->width)))
        return TRUE;
  return FALSE;
}

gboolean
sc_image_has_holes (const ScImage *image)
{
  g_autoptr (ScRegion) all = sc_region_new_rect ((ScRect){ 0, 0, image->width, image->height });

  return sc_image_has_holes_in (image, all);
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
