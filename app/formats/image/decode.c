#include "config.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"
#include "app/formats/image/decode-private.h"
#include "app/formats/image/profile.h"
#include "app/io/io.h"
#include "gpu/core/host-memory.h"
#include "gpu/pixels/pixels-math.h"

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

gboolean
sc_check_page (int page, int n_pages, GError **error)
{
  return page <= n_pages
         || sc_fail (error, _ ("There is no page %d; the last is %d"), page, n_pages);
}

gboolean
sc_fail_damaged (GError **error, const ScSignature *signature, const char *detail)
{
  return sc_fail (error, _ ("The %s file is truncated or damaged (%s)"), signature->name, detail);
}

ScImage *
sc_image_allocate (int width, int height, ScSampleType type, int bands, GError **error)
{
  if (!sc_check_image_size (width, height, error))
    return NULL;

  void *samples = sc_host_allocate (sc_sample_size (type) * bands * width * height);

  if (samples != NULL)
    return sc_image_new (width, height, type, bands < 3 ? 1 : 3, bands % 2 == 0, samples);
  sc_fail (error, _ ("There is not enough free memory for an image of %d×%d pixels"), width,
           height);
  return NULL;
}

void
sc_image_offer_profile (ScImage *image, const void *data, gsize size)
{
  g_autoptr (GBytes) profile = g_bytes_new (data, size);

  if (sc_profile_suits (profile, image->format.colors))
    image->profile = g_steal_pointer (&profile);
  else
    sc_image_add_note (
        image, _ ("The color profile is damaged or does not fit the image, so sRGB is assumed."));
}

void
sc_image_widen (ScImage *image, int maximum)
{
  ScSampleType type = image->format.type;
  ptrdiff_t count = (ptrdiff_t) (g_bytes_get_size (image->samples) / sc_sample_size (type));
  void *samples = (void *) g_bytes_get_data (image->samples, NULL);

  if (maximum <= 0 || type == SC_SAMPLE_FLOAT || (float) maximum >= sc_sample_full_scale (type))
    return;
  for (ptrdiff_t i = 0; i < count; i++)
    sc_store_sample (samples, type, i,
                     sc_load_sample (samples, type, i) * sc_sample_full_scale (type)
                         / (float) maximum);
}

ScImage *
sc_image_decode (GBytes *contents, const ScLoadOptions *options, GError **error)
{
  const ScSignature *signature = sc_signature_find (contents);
  int page = options != NULL ? options->page : 0;

  if (signature == NULL)
    {
      sc_fail (error, _ ("This is not an image in a known format (PNG, JPEG, TIFF, WebP, GIF, BMP, "
                         "PNM, HEIC, AVIF)"));
      return NULL;
    }

  ScHeader header = sc_signature_peek (signature, contents);

  if (!sc_check_image_size (header.width, header.height, error))
    return NULL;

  ScImage *image = (signature->loader != NULL ? sc_decode_with_vips
                                              : sc_decode_heif) (signature, contents, page, error);

  if (image == NULL)
    return NULL;
  if (image->n_pages > 1 && page == 0)
    sc_image_add_note (image, _ ("The file has %d pages or frames, and this is number %d."),
                       image->n_pages, image->page);
  if (options != NULL && options->checksum)
    image->checksum = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, contents);
  sc_image_widen (image, header.maximum);
  sc_image_fit_range (image);
  return image;
}

ScImage *
sc_image_adopt (GBytes *contents, const char *path, const ScLoadOptions *options, GError **error)
{
  ScImage *image = contents != NULL ? sc_image_decode (contents, options, error) : NULL;

  if (image == NULL && path != NULL)
    sc_error_name_file (error, path);
  else if (path != NULL)
    image->path = g_canonicalize_filename (path, NULL);
  else if (image != NULL)
    image->encoded = g_bytes_ref (contents);
  return image;
}

ScImage *
sc_image_load (const char *path, const ScLoadOptions *options, GError **error)
{
  g_autoptr (GBytes) contents = sc_read_file (path, error);

  return sc_image_adopt (contents, path, options, error);
}

gboolean
sc_is_image_name (const char *name)
{
  return g_regex_match_simple ("^[^.].*\\.(png|jpe?g|tiff?|webp|gif|bmp|p[bgpn]m|hei[cf]|avif)$",
                               name, G_REGEX_CASELESS | G_REGEX_RAW | G_REGEX_DOTALL,
                               G_REGEX_MATCH_DEFAULT);
}
