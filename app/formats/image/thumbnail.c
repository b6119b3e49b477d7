#include "app/formats/image/thumbnail.h"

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

ScImage *
sc_thumbnail_load (const char *path, int most_width, int most_height)
{
  g_autoptr (GObject) source = (GObject *) vips_source_new_from_file (path);
  g_autoptr (ScVipsImage) small = NULL, srgb = NULL, colors = NULL, held = NULL, stretched = NULL;
  double peak = 0;

  if (source == NULL || !is_known (VIPS_SOURCE (source))
      || vips_thumbnail_source (VIPS_SOURCE (source), &small, most_width, "height", most_height,
                                "export_profile", "srgb", NULL)
             != 0
      || vips_colourspace (small, &srgb, VIPS_INTERPRETATION_sRGB, NULL) != 0
      || vips_extract_band (srgb, &colors, 0, "n", 3, NULL) != 0
      || (held = vips_image_copy_memory (colors)) == NULL || vips_max (held, &peak, NULL) != 0
      || (peak < DIM_PEAK && vips_scale (held, &stretched, NULL) != 0))
    {
      vips_error_clear ();
      return NULL;
    }
  return sc_vips_fetch (stretched != NULL ? stretched : held, FALSE, NULL);
}
