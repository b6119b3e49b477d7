#include "app/formats/image/vips-support.h"

char *
sc_vips_take_message (void)
{
  g_autofree char *message = vips_error_buffer_copy ();

  message[strcspn (message, "\n")] = '\0';
  return g_utf8_make_valid (message, -1);
}

VipsImage *
sc_vips_wrap (const ScImage *image)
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
