/* Image files out. They carry the image's profile and metadata, as far as the format can. */
#pragma once

#include "app/document/image.h"
#include "app/document/param-table.h"

typedef struct
{
  const char *name;
  const char *extensions[2]; /* the second may be NULL */
  ScSampleType deepest;
  gboolean has_alpha;
  int max_side;
} ScFormatSpec;

const ScFormatSpec *sc_format_spec (ScFormat format);
/* `name` is a file name or a bare extension, in either case. */
gboolean sc_format_from_name (const char *name, ScFormat *format, GError **error);

/* The image's type and alpha suit the format: WebP and AVIF are in colour, and GIF has a palette,
 * as PNG may. Only TIFF takes other than one or three colors. The metadata comes from
 * sc_metadata_for_export().
 */
GBytes *sc_image_encode (const ScImage *image, ScFormat format, GError **error);
/* `quality` runs from 1 to 100. */
GBytes *sc_image_encode_at (const ScImage *image, ScFormat format, int quality, GError **error);
