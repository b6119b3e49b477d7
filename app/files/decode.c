#include "config.h"

#include "app/files/decode.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"
#include "app/files/io.h"
#include "app/files/profile.h"
#include "app/files/vips-support.h"

typedef struct
{
  const char *name;
  const char *loader;
  gsize offset;
  const char *magic;
} Signature;

/* Only these loaders ever see a file, whatever else libvips was built with. */
static const Signature signatures[] = {
  { "PNG", "pngload_source", 0, "\x89PNG" }, { "JPEG", "jpegload_source", 0, "\xff\xd8\xff" },
  { "TIFF", "tiffload_source", 0, "II*" },   { "TIFF", "tiffload_source", 0, "II+" },
  { "TIFF", "tiffload_source", 0, "MM" },    { "WebP", "webpload_source", 8, "WEBP" },
  { "GIF", "gifload_source", 0, "GIF8" },    { "HEIF", "heifload_source", 4, "ftyp" },
  { "BMP", "magickload_buffer", 0, "BM" },   { "PNM", "ppmload_source", 0, "P1" },
  { "PNM", "ppmload_source", 0, "P2" },      { "PNM", "ppmload_source", 0, "P3" },
  { "PNM", "ppmload_source", 0, "P4" },      { "PNM", "ppmload_source", 0, "P5" },
  { "PNM", "ppmload_source", 0, "P6" },
};

static const Signature *
identify (GBytes *contents)
{
  gsize size = 0;
  const char *data = g_bytes_get_data (contents, &size);

  for (const Signature *known = signatures; known < signatures + G_N_ELEMENTS (signatures); known++)
    if (size >= known->offset + strlen (known->magic)
        && memcmp (data + known->offset, known->magic, strlen (known->magic)) == 0)
      return known;
  return NULL;
}

gboolean
sc_check_image_size (int width, int height, GError **error)
{
  if (width > SC_MAX_SIDE || height > SC_MAX_SIDE)
    return sc_fail (error, _ ("The image is %d×%d pixels, and the limit is %d a side"), width,
                    height, SC_MAX_SIDE);
  if ((gint64) width * height > (gint64) SC_MAX_MEGAPIXELS * 1000000)
    return sc_fail (error, _ ("The image is %d×%d pixels, and the limit is %d megapixels"), width,
                    height, SC_MAX_MEGAPIXELS);
  return TRUE;
}

/* Reads the header; pixels are decoded when they are asked for. */
static VipsImage *
open_lazily (const Signature *signature, GBytes *contents)
{
  gsize size = 0;
  const void *data = g_bytes_get_data (contents, &size);
  VipsImage *image = NULL;

  if (g_str_has_suffix (signature->loader, "_buffer"))
    {
      VipsBlob *blob = vips_blob_new (NULL, data, size);
      vips_call (signature->loader, blob, &image, "fail_on", VIPS_FAIL_ON_ERROR, NULL);
      vips_area_unref (VIPS_AREA (blob));
    }
  else
    {
      VipsSource *source = vips_source_new_from_memory (data, size);
      vips_call (signature->loader, source, &image, "fail_on", VIPS_FAIL_ON_TRUNCATED, "memory",
                 TRUE, NULL);
      g_object_unref (source);
    }
  return image;
}

/* Replaces *image with the output of a libvips operation that returned `status`. */
static gboolean
advance (VipsImage **image, int status, VipsImage *const *output)
{
  if (status != 0)
    return FALSE;
  g_object_unref (*image);
  *image = *output;
  return TRUE;
}

/* Makes the image upright, grey or RGB with at most one alpha, and of one of our sample types. */
static gboolean
normalize (VipsImage **image, gboolean *keeps_profile)
{
  VipsInterpretation space = vips_image_get_interpretation (*image);
  VipsImage *next = NULL;
  gboolean ok = advance (image, vips_autorot (*image, &next, NULL), &next);

  *keeps_profile = space != VIPS_INTERPRETATION_CMYK;
  if (ok && space == VIPS_INTERPRETATION_CMYK)
    ok = advance (image,
                  vips_icc_transform (*image, &next, "srgb", "embedded", TRUE, "input_profile",
                                      "cmyk", "intent", VIPS_INTENT_RELATIVE, NULL),
                  &next);
  else if (ok
           && (space == VIPS_INTERPRETATION_LAB || space == VIPS_INTERPRETATION_LABQ
               || space == VIPS_INTERPRETATION_LABS))
    ok = advance (image, vips_colourspace (*image, &next, VIPS_INTERPRETATION_sRGB, NULL), &next);

  if (ok && vips_image_get_bands (*image) > 4)
    ok = advance (image, vips_extract_band (*image, &next, 0, "n", 3, NULL), &next);

  VipsBandFormat format = vips_image_get_format (*image);
  if (ok && format != VIPS_FORMAT_UCHAR && format != VIPS_FORMAT_USHORT)
    ok = advance (image, vips_cast (*image, &next, VIPS_FORMAT_FLOAT, NULL), &next);
  return ok;
}

static void
adopt_profile (ScImage *image, VipsImage *decoded)
{
  const void *data = NULL;
  size_t size = 0;

  if (vips_image_get_typeof (decoded, VIPS_META_ICC_NAME) == 0
      || vips_image_get_blob (decoded, VIPS_META_ICC_NAME, &data, &size) != 0)
    return;

  g_autoptr (GBytes) profile = g_bytes_new (data, size);
  if (sc_profile_suits (profile, image->format.colors))
    image->profile = g_steal_pointer (&profile);
  else
    sc_image_add_note (
        image, _ ("The colour profile is damaged or does not fit the image, so sRGB is assumed."));
}

static ScImage *
fail_to_decode (const Signature *signature, GError **error)
{
  g_autofree char *detail = sc_vips_take_message ();

  sc_fail (error, _ ("The %s file is truncated or damaged (%s)"), signature->name, detail);
  return NULL;
}

ScImage *
sc_image_decode (GBytes *contents, GError **error)
{
  const Signature *signature = identify (contents);
  if (signature == NULL)
    {
      sc_fail (error, _ ("This is not an image in a known format (PNG, JPEG, TIFF, WebP, GIF, BMP, "
                         "PNM, HEIC, AVIF)"));
      return NULL;
    }

  vips_error_clear ();
  g_autoptr (VipsImage) decoded = open_lazily (signature, contents);
  if (decoded == NULL)
    return fail_to_decode (signature, error);
  if (!sc_check_image_size (vips_image_get_width (decoded), vips_image_get_height (decoded), error))
    return NULL;

  gboolean keeps_profile = TRUE;
  void *samples =
      normalize (&decoded, &keeps_profile) ? vips_image_write_to_memory (decoded, NULL) : NULL;
  if (samples == NULL)
    return fail_to_decode (signature, error);

  VipsBandFormat format = vips_image_get_format (decoded);
  int bands = vips_image_get_bands (decoded);
  ScImage *image = sc_image_new (vips_image_get_width (decoded), vips_image_get_height (decoded),
                                 format == VIPS_FORMAT_UCHAR    ? SC_SAMPLE_U8
                                 : format == VIPS_FORMAT_USHORT ? SC_SAMPLE_U16
                                                                : SC_SAMPLE_FLOAT,
                                 bands < 3 ? 1 : 3, bands % 2 == 0, samples);
  if (keeps_profile)
    adopt_profile (image, decoded);
  if (vips_image_get_n_pages (decoded) > 1)
    sc_image_add_note (image, _ ("The file has %d pages or frames, and only one is used."),
                       vips_image_get_n_pages (decoded));
  sc_image_fit_range (image);
  return image;
}

ScImage *
sc_image_load (const char *path, GError **error)
{
  g_autoptr (GBytes) contents = sc_read_file (path, error);
  ScImage *image = contents != NULL ? sc_image_decode (contents, error) : NULL;

  if (image == NULL)
    sc_error_name_file (error, path);
  return image;
}
