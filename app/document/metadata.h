/* What a file says about its pixels. It travels with them. */
#pragma once

#include "gpu/pixels/pixels.h"

#include "gpu/core/portable.h"

#define SC_METERS_PER_INCH 0.0254

/* GeoTIFF's and GDAL's tags, as the file has them. */
typedef enum
{
  SC_GEO_SCALE, /* the first five hold doubles */
  SC_GEO_TIE_POINTS,
  SC_GEO_MATRIX,
  SC_GEO_CAMERA_MODEL,
  SC_GEO_KEY_NUMBERS,
  SC_GEO_KEYS,
  SC_GEO_KEY_TEXT,
  SC_GEO_BANDS,
  SC_N_GEO_TAGS,
} ScGeoTag;

/* Whatever is unknown is 0 or NULL. Pairs are across, then down. */
typedef struct
{
  GBytes *exif; /* from its TIFF header on */
  GBytes *xmp;
  GBytes *iptc; /* bare IIM records */
  GBytes *geo[SC_N_GEO_TAGS];
  double dpi[2];
  double pixel_size[2]; /* a microscope's, in `unit` */
  char unit[16];        /* "um", "nm", "mm" or the file's own word, in ASCII */
  gboolean has_no_data;
  float no_data; /* may be NaN */
} ScMetadata;

void sc_metadata_clear (ScMetadata *metadata);

/* Ignores figures that are not positive. */
void sc_metadata_set_dpi (ScMetadata *metadata, double across, double down);
/* Gives the round figure that these whole numbers stand for. */
void sc_metadata_set_dots_per_meter (ScMetadata *metadata, gint64 across, gint64 down);
void sc_metadata_set_pixel_size (ScMetadata *metadata, double across, double down,
                                 const char *unit);

gboolean sc_metadata_is_on_map (const ScMetadata *metadata);
/* Whether there is any block in which a camera or an editor may have said where it was. */
gboolean sc_metadata_may_have_location (const ScMetadata *metadata);

/* Only the resolution, pixel size and position, for the part of the image that starts at `left`,
 * `top`. */
ScMetadata sc_metadata_copy_geometry (const ScMetadata *metadata, int left, int top);

/* For metadata that is not shared yet, of a file whose corner lies at `left`, `top` of the old one,
 * and whose pixels are that many of the old ones. The resolution for print stays. */
void sc_metadata_rescale (ScMetadata *metadata, double left, double top, double across,
                          double down);

static inline gboolean
sc_metadata_is_no_data (const ScMetadata *metadata, float sample)
{
  return metadata->has_no_data
         && (sample == metadata->no_data || (isnan (sample) && isnan (metadata->no_data)));
}

/* A sample that has come to equal the no-data value would vanish. */
static inline float
sc_metadata_avoid_no_data (const ScMetadata *metadata, ScSampleType type, float value)
{
  if (!metadata->has_no_data || value != metadata->no_data)
    return value;
  return type == SC_SAMPLE_FLOAT ? nextafterf (value, INFINITY) : value > 0 ? value - 1 : 1;
}
