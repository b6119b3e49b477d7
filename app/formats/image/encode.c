#include "config.h"

#include "app/formats/image/encode.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"
#include "app/formats/image/encode-private.h"
#include "app/formats/image/vips-support.h"

#define BIG_TIFF_FROM_BYTES ((gsize) 3 << 30)

static const ScFormatSpec formats[SC_N_FORMATS] = {
  [SC_FORMAT_PNG] = { "PNG", { "png" }, SC_SAMPLE_U16, TRUE, SC_MAX_SIDE },
  [SC_FORMAT_TIFF] = { "TIFF", { "tif", "tiff" }, SC_SAMPLE_FLOAT, TRUE, SC_MAX_SIDE },
  [SC_FORMAT_JPEG] = { "JPEG", { "jpg", "jpeg" }, SC_SAMPLE_U8, FALSE, 65500 },
  [SC_FORMAT_WEBP] = { "WebP", { "webp" }, SC_SAMPLE_U8, TRUE, 16383 },
  [SC_FORMAT_GIF] = { "GIF", { "gif" }, SC_SAMPLE_U8, TRUE, SC_MAX_SIDE },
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

static GBytes *
encode_tiff (const ScImage *image, char **detail)
{
  g_autoptr (VipsImage) wrapped = sc_vips_wrap (image);
  void *data = NULL;
  size_t size = 0;

  if (wrapped != NULL
      && vips_tiffsave_buffer (
             wrapped, &data, &size, "compression", VIPS_FOREIGN_TIFF_COMPRESSION_DEFLATE,
             "predictor",
             image->format.type == SC_SAMPLE_FLOAT ? VIPS_FOREIGN_TIFF_PREDICTOR_NONE
                                                   : VIPS_FOREIGN_TIFF_PREDICTOR_HORIZONTAL,
             "bigtiff", g_bytes_get_size (image->samples) > BIG_TIFF_FROM_BYTES, NULL)
             == 0)
    return g_bytes_new_take (data, size);
  *detail = sc_vips_take_message ();
  return NULL;
}

static GBytes *(*const encoders[SC_N_FORMATS]) (const ScImage *image, char **detail) = {
  [SC_FORMAT_PNG] = sc_png_encode,   [SC_FORMAT_TIFF] = encode_tiff,
  [SC_FORMAT_JPEG] = sc_jpeg_encode, [SC_FORMAT_WEBP] = sc_webp_encode,
  [SC_FORMAT_GIF] = sc_gif_encode,
};

GBytes *
sc_image_encode (const ScImage *image, ScFormat format, GError **error)
{
  if (MAX (image->width, image->height) > formats[format].max_side)
    {
      sc_fail (error, _ ("%s holds at most %d pixels a side"), formats[format].name,
               formats[format].max_side);
      return NULL;
    }
  g_autofree char *detail = NULL;
  GBytes *contents = encoders[format](image, &detail);

  if (contents == NULL)
    sc_fail (error, _ ("Cannot encode the image as %s (%s)"), formats[format].name,
             detail != NULL ? detail : g_strerror (ENOMEM));
  return contents;
}
