#include "config.h"

#include "app/formats/image/encode.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"
#include "app/formats/image/writers.h"

static const ScFormatSpec formats[SC_N_FORMATS] = {
  [SC_FORMAT_PNG] = { "PNG", { "png" }, SC_SAMPLE_U16, TRUE, SC_MAX_SIDE },
  [SC_FORMAT_TIFF] = { "TIFF", { "tif", "tiff" }, SC_SAMPLE_FLOAT, TRUE, SC_MAX_SIDE },
  [SC_FORMAT_JPEG] = { "JPEG", { "jpg", "jpeg" }, SC_SAMPLE_U8, FALSE, 65500 },
  [SC_FORMAT_WEBP] = { "WebP", { "webp" }, SC_SAMPLE_U8, TRUE, 16383 },
  [SC_FORMAT_GIF] = { "GIF", { "gif" }, SC_SAMPLE_U8, TRUE, SC_MAX_SIDE },
  [SC_FORMAT_JXL] = { "JPEG XL", { "jxl" }, SC_SAMPLE_U16, TRUE, SC_MAX_SIDE },
  [SC_FORMAT_AVIF] = { "AVIF", { "avif" }, SC_SAMPLE_U8, TRUE, 16384 },
  [SC_FORMAT_SVG] = { "SVG", { "svg" }, SC_SAMPLE_U8, TRUE, SC_MAX_SIDE },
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

static gboolean
write_as (const ScImage *image, ScFormat format, int quality, GOutputStream *stream, char **detail)
{
  static ScWriter *const exact[SC_N_FORMATS] = {
    [SC_FORMAT_PNG] = sc_write_png,
    [SC_FORMAT_TIFF] = sc_write_tiff,
    [SC_FORMAT_GIF] = sc_write_gif,
  };
  static ScLossyWriter *const lossy[SC_N_FORMATS] = {
    [SC_FORMAT_JPEG] = sc_write_jpeg,
    [SC_FORMAT_WEBP] = sc_write_webp,
    [SC_FORMAT_JXL] = sc_write_jxl,
    [SC_FORMAT_AVIF] = sc_write_avif,
  };

  return lossy[format] != NULL ? lossy[format](image, quality, stream, detail)
                               : exact[format](image, stream, detail);
}

GBytes *
sc_image_encode (const ScImage *image, ScFormat format, GError **error)
{
  return sc_image_encode_at (image, format, sc_format_usual_quality (format), error);
}

GBytes *
sc_image_encode_at (const ScImage *image, ScFormat format, int quality, GError **error)
{
  g_return_val_if_fail (format != SC_FORMAT_SVG, NULL);

  if (MAX (image->width, image->height) > formats[format].max_side)
    {
      sc_fail (error, _ ("%s holds at most %d pixels a side"), formats[format].name,
               formats[format].max_side);
      return NULL;
    }

  g_autoptr (GOutputStream) stream = g_memory_output_stream_new (NULL, 0, g_try_realloc, g_free);
  g_autofree char *detail = NULL;

  if (write_as (image, format, quality, stream, &detail)
      && g_output_stream_close (stream, NULL, NULL))
    return g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (stream));
  if (detail != NULL)
    sc_fail (error, _ ("Cannot encode the image as %s (%s)"), formats[format].name, detail);
  else
    sc_fail_memory (error);
  return NULL;
}
