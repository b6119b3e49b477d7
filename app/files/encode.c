#include "config.h"

#include "app/files/encode.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"
#include "app/files/png-writer.h"
#include "app/files/vips-support.h"

#define JPEG_QUALITY 95
#define BIG_TIFF_FROM_BYTES ((gsize) 3 << 30)

static const ScFormatSpec formats[SC_N_FORMATS] = {
  [SC_FORMAT_PNG] = { "PNG", { "png" }, SC_SAMPLE_U16, TRUE, SC_MAX_SIDE },
  [SC_FORMAT_TIFF] = { "TIFF", { "tif", "tiff" }, SC_SAMPLE_FLOAT, TRUE, SC_MAX_SIDE },
  [SC_FORMAT_JPEG] = { "JPEG", { "jpg", "jpeg" }, SC_SAMPLE_U8, FALSE, 65500 },
  [SC_FORMAT_WEBP] = { "WebP", { "webp" }, SC_SAMPLE_U8, TRUE, 16383 },
};

const ScFormatSpec *
sc_format_spec (ScFormat format)
{
  return &formats[format];
}

gboolean
sc_format_from_name (const char *name, ScFormat *format, GError **error)
{
  const char *dot = strrchr (name, '.');
  g_autoptr (GString) known = g_string_new (NULL);

  for (ScFormat candidate = 0; candidate < SC_N_FORMATS; candidate++)
    for (int i = 0; i < 2 && formats[candidate].extensions[i] != NULL; i++)
      {
        if (g_ascii_strcasecmp (dot != NULL ? dot + 1 : name, formats[candidate].extensions[i])
            == 0)
          {
            *format = candidate;
            return TRUE;
          }
        g_string_append_printf (known, "%s.%s", known->len > 0 ? ", " : "",
                                formats[candidate].extensions[i]);
      }
  return sc_fail_usage (error, _ ("The name must end in one of %s"), known->str);
}

static VipsImage *
wrap (const ScImage *image)
{
  static const VipsBandFormat band_formats[] = { VIPS_FORMAT_UCHAR, VIPS_FORMAT_USHORT,
                                                 VIPS_FORMAT_FLOAT };
  const ScSampleFormat *format = &image->format;
  gboolean deep = format->type == SC_SAMPLE_U16;
  VipsImage *wrapped = NULL;
  g_autoptr (VipsImage) raw = vips_image_new_from_memory (
      g_bytes_get_data (image->samples, NULL), g_bytes_get_size (image->samples), image->width,
      image->height, format->colors + format->has_alpha, band_formats[format->type]);
  VipsInterpretation space = format->colors == 1
                                 ? (deep ? VIPS_INTERPRETATION_GREY16 : VIPS_INTERPRETATION_B_W)
                                 : (deep ? VIPS_INTERPRETATION_RGB16 : VIPS_INTERPRETATION_sRGB);

  if (raw == NULL || vips_copy (raw, &wrapped, "interpretation", space, NULL) != 0)
    return NULL;
  if (image->profile != NULL)
    vips_image_set_blob_copy (wrapped, VIPS_META_ICC_NAME, g_bytes_get_data (image->profile, NULL),
                              g_bytes_get_size (image->profile));
  return wrapped;
}

static int
save (VipsImage *image, ScFormat format, void **data, size_t *size)
{
  switch (format)
    {
    case SC_FORMAT_JPEG:
      return vips_jpegsave_buffer (image, data, size, "Q", JPEG_QUALITY, "optimize_coding", TRUE,
                                   NULL);
    case SC_FORMAT_WEBP:
      return vips_webpsave_buffer (image, data, size, "lossless", TRUE, "effort", 2, NULL);
    default:
      return vips_tiffsave_buffer (
          image, data, size, "compression", VIPS_FOREIGN_TIFF_COMPRESSION_DEFLATE, "predictor",
          vips_image_get_format (image) == VIPS_FORMAT_FLOAT
              ? VIPS_FOREIGN_TIFF_PREDICTOR_NONE
              : VIPS_FOREIGN_TIFF_PREDICTOR_HORIZONTAL,
          "bigtiff", VIPS_IMAGE_SIZEOF_IMAGE (image) > BIG_TIFF_FROM_BYTES, NULL);
    }
}

GBytes *
sc_image_encode (const ScImage *image, ScFormat format, GError **error)
{
  if (MAX (image->width, image->height) > formats[format].max_side)
    {
      sc_fail (error, _ ("%s holds at most %d pixels a side"), formats[format].name,
               formats[format].max_side);
      return NULL;
    }
  if (format == SC_FORMAT_PNG)
    return sc_png_encode (image, error);

  g_autoptr (VipsImage) wrapped = wrap (image);
  void *data = NULL;
  size_t size = 0;
  if (wrapped != NULL && save (wrapped, format, &data, &size) == 0)
    return g_bytes_new_take (data, size);

  g_autofree char *detail = sc_vips_take_message ();
  sc_fail (error, _ ("Cannot encode the image as %s (%s)"), formats[format].name, detail);
  return NULL;
}
