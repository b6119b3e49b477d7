#include "app/formats/image/thumbnail.h"

#include "app/formats/image/decode.h"
#include "app/formats/image/signature.h"
#include "app/formats/image/vips-support.h"

/* Cameras of 12 bits leave a 16-bit file this dark, or darker. */
#define DIM_PEAK 32
#define HEAD_BYTES 32

/* libvips would try all its loaders, also those of PDF and SVG. */
static gboolean
is_known (VipsSource *source)
{
  unsigned char *bytes = NULL;
  gint64 size = vips_source_sniff_at_most (source, &bytes, HEAD_BYTES);
  g_autoptr (GBytes) head = g_bytes_new (bytes, MAX (size, 0));

  return sc_signature_find (head) != NULL;
}

static VipsImage *
shrink_while_reading (const char *path, int most_width, int most_height)
{
  g_autoptr (GObject) source = (GObject *) vips_source_new_from_file (path);
  g_autoptr (ScVipsImage) small = NULL;

  if (source != NULL && is_known (VIPS_SOURCE (source)))
    vips_thumbnail_source (VIPS_SOURCE (source), &small, most_width, "height", most_height, NULL);
  return small != NULL ? vips_image_copy_memory (small) : NULL;
}

/* libvips streams no BMP, not every TIFF, and HEIF only with a plug-in. */
static VipsImage *
shrink_after_reading (const char *path, int most_width, int most_height)
{
  g_autoptr (ScImage) image = sc_image_load (path, NULL, NULL);
  g_autoptr (ScVipsImage) whole = image != NULL ? sc_vips_wrap (image) : NULL, small = NULL;

  return whole != NULL
                 && vips_thumbnail_image (whole, &small, most_width, "height", most_height, NULL)
                        == 0
             ? vips_image_copy_memory (small)
             : NULL;
}

/* Left to vips_thumbnail(), a picture without a profile would get a tint. */
static VipsImage *
to_srgb (VipsImage *image)
{
  VipsImage *converted = NULL;

  if (vips_image_get_typeof (image, VIPS_META_ICC_NAME) == 0
      || vips_icc_transform (image, &converted, "srgb", "embedded", TRUE, "depth", 8, NULL) != 0)
    vips_colourspace (image, &converted, VIPS_INTERPRETATION_sRGB, NULL);
  vips_error_clear ();
  return converted;
}

ScImage *
sc_thumbnail_load (const char *path, int most_width, int most_height)
{
  g_autoptr (ScVipsImage) small = shrink_while_reading (path, most_width, most_height);
  g_autoptr (ScVipsImage) srgb = NULL, colors = NULL, stretched = NULL;
  double peak = 0;

  if ((small == NULL && (small = shrink_after_reading (path, most_width, most_height)) == NULL)
      || (srgb = to_srgb (small)) == NULL || vips_extract_band (srgb, &colors, 0, "n", 3, NULL) != 0
      || vips_max (colors, &peak, NULL) != 0
      || ((peak < DIM_PEAK || vips_image_get_format (colors) != VIPS_FORMAT_UCHAR)
          && vips_scale (colors, &stretched, NULL) != 0))
    {
      vips_error_clear ();
      return NULL;
    }
  return sc_vips_fetch (stretched != NULL ? stretched : colors, FALSE, NULL);
}
