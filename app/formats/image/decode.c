#include "config.h"

#include "app/formats/image/decode.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"
#include "app/formats/image/channel-view.h"
#include "app/formats/image/signature.h"
#include "app/formats/image/stretch.h"
#include "app/formats/image/vips-support.h"
#include "app/formats/metadata/exif.h"
#include "app/io/io.h"

static ScImage *
read_upright (ScReading *reading, GError **error)
{
  const ScSignature *signature = sc_signature_find (reading->contents);

  if (signature == NULL)
    {
      sc_fail (error, _ ("This is not an image in a known format (PNG, JPEG, TIFF, WebP, GIF, BMP, "
                         "PNM, HEIC, AVIF, JPEG XL)"));
      return NULL;
    }

  ScHeader header = sc_signature_peek (signature, reading->contents);

  reading->format = signature->name;
  reading->loader = signature->loader;
  if (header.is_empty)
    {
      sc_reading_fail_damaged (reading, "0×0", error);
      return NULL;
    }

  g_autoptr (ScImage) image = sc_reading_check_size (reading, header.width, header.height, error)
                                  ? signature->read (reading, error)
                                  : NULL;

  if (image == NULL)
    return NULL;
  sc_image_widen (image, header.maximum);
  sc_metadata_set_dots_per_meter (&image->metadata, header.dots_per_meter[0],
                                  header.dots_per_meter[1]);
  if (image->metadata.dpi[0] == 0)
    sc_exif_read_dpi (&image->metadata);
  return sc_image_turn_upright (image, reading->orientation, error) ? g_steal_pointer (&image)
                                                                    : NULL;
}

ScImage *
sc_image_decode (GBytes *contents, const ScLoadOptions *options, GError **error)
{
  ScReading reading = { .contents = contents,
                        .options = options != NULL ? *options : (ScLoadOptions){ 0 },
                        .orientation = 1 };
  g_autoptr (ScImage) image = read_upright (&reading, error);

  if (image == NULL)
    return NULL;
  if (image->n_pages > 1 && reading.options.page == 0)
    sc_image_add_note (image, _ ("The file has %d pages or frames, and this is number %d."),
                       image->n_pages, image->page);
  if (!sc_image_show_channels (image, reading.options.channel, error))
    return NULL;
  if (reading.options.checksum)
    image->checksum = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, contents);
  sc_image_fit_range (image);
  return g_steal_pointer (&image);
}

ScImage *
sc_image_adopt (GBytes *contents, const char *path, const ScLoadOptions *options, GError **error)
{
  ScImage *image = contents != NULL ? sc_image_decode (contents, options, error) : NULL;

  if (image == NULL && path != NULL)
    sc_error_name_file (error, path);
  else if (path != NULL && !sc_is_standard_stream (path))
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

ScImage *
sc_image_load_part (const ScImage *image, int page, int channel, GError **error)
{
  /* Damage to the open page has been accepted. */
  ScLoadOptions options = { .page = page, .channel = channel, .allow_damage = page == image->page };
  ScImage *part = image->path != NULL ? sc_image_load (image->path, &options, error)
                                      : sc_image_adopt (image->encoded, NULL, &options, error);

  if (part != NULL)
    part->checksum = g_strdup (image->checksum);
  return part;
}

gboolean
sc_is_image_name (const char *name)
{
  return g_regex_match_simple (
      "^[^.].*\\.(png|jpe?g|tiff?|webp|gif|bmp|p[bgpn]m|hei[cf]|avif|jxl)$", name,
      G_REGEX_CASELESS | G_REGEX_RAW | G_REGEX_DOTALL, G_REGEX_MATCH_DEFAULT);
}
