#include "config.h"

#include "app/formats/image/vips-support.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"
#include "app/formats/image/profile.h"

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

  return vips_image_new_from_memory (g_bytes_get_data (image->samples, NULL),
                                     g_bytes_get_size (image->samples), image->width, image->height,
                                     image->format.colors + image->format.has_alpha,
                                     band_formats[image->format.type]);
}

static int
copy_rows (VipsRegion *region, VipsRect *area, void *samples)
{
  gsize row_size = VIPS_IMAGE_SIZEOF_LINE (region->im);

  for (int y = area->top; y < area->top + area->height; y++)
    memcpy ((guint8 *) samples + y * row_size, VIPS_REGION_ADDR (region, 0, y), row_size);
  return 0;
}

static gboolean
fail (GError **error, ScError code)
{
  g_autofree char *detail = sc_vips_take_message ();

  if (strstr (detail, "out of memory") != NULL || strstr (detail, "thread") != NULL)
    return sc_fail_memory (error);
  g_set_error_literal (error, SC_ERROR, code, detail);
  return FALSE;
}

ScImage *
sc_vips_fetch (VipsImage *source, gboolean has_alpha, GError **error)
{
  VipsBandFormat format = vips_image_get_format (source);
  g_autoptr (ScImage) image =
      sc_image_allocate (vips_image_get_width (source), vips_image_get_height (source),
                         format == VIPS_FORMAT_UCHAR    ? SC_SAMPLE_U8
                         : format == VIPS_FORMAT_USHORT ? SC_SAMPLE_U16
                                                        : SC_SAMPLE_FLOAT,
                         vips_image_get_bands (source) - has_alpha, has_alpha, error);

  if (image == NULL || vips_sink_disc (source, copy_rows, sc_image_edit_samples (image)) == 0)
    return g_steal_pointer (&image);
  fail (error, SC_ERROR_DAMAGED);
  return NULL;
}

/* `source` is NULL if libvips could not make it. */
static gboolean
replace_samples (ScImage *image, VipsImage *source, GError **error)
{
  if (source == NULL)
    return fail (error, SC_ERROR_FAILED);

  g_autoptr (ScImage) fetched = sc_vips_fetch (source, image->format.has_alpha, error);

  if (fetched == NULL)
    return FALSE;
  image->width = fetched->width;
  image->height = fetched->height;
  image->format = fetched->format;
  g_bytes_unref (image->samples);
  image->samples = g_steal_pointer (&fetched->samples);
  return TRUE;
}

static void
swap (double pair[2])
{
  double first = pair[0];

  pair[0] = pair[1];
  pair[1] = first;
}

gboolean
sc_image_turn_upright (ScImage *image, int orientation, GError **error)
{
  if (orientation == 1)
    return TRUE;

  g_autoptr (ScVipsImage) stored = sc_vips_wrap (image);
  g_autoptr (ScVipsImage) upright = NULL;

  if (orientation >= 5)
    {
      swap (image->metadata.dpi);
      swap (image->metadata.pixel_size);
    }
  if (sc_metadata_is_on_map (&image->metadata))
    sc_image_add_note (image, _ ("The image is turned upright, which loses its map position."));
  for (ScGeoTag tag = 0; tag < SC_GEO_BANDS; tag++)
    g_clear_pointer (&image->metadata.geo[tag], g_bytes_unref);
  vips_image_set_int (stored, VIPS_META_ORIENTATION, orientation);
  vips_autorot (stored, &upright, NULL);
  return replace_samples (image, upright, error);
}

gboolean
sc_image_convert_cmyk (ScImage *image, GBytes *profile, GError **error)
{
  g_autoptr (ScVipsImage) inks = sc_vips_wrap (image);
  g_autoptr (ScVipsImage) colors = NULL;

  inks->Type = VIPS_INTERPRETATION_CMYK;
  if (profile != NULL && sc_profile_suits (profile, 4))
    vips_image_set_blob_copy (inks, VIPS_META_ICC_NAME, g_bytes_get_data (profile, NULL),
                              g_bytes_get_size (profile));
  else if (profile != NULL)
    sc_image_add_note (image, _ ("The color profile is damaged or does not fit the image, so "
                                 "common printing inks are assumed."));

  /* The depth stays, because libvips would not rescale alpha. */
  vips_icc_transform (inks, &colors, "srgb", "embedded", TRUE, "input_profile", "cmyk", "intent",
                      VIPS_INTENT_RELATIVE, "depth", image->format.type == SC_SAMPLE_U16 ? 16 : 8,
                      NULL);
  return replace_samples (image, colors, error);
}
