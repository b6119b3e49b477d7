#include "app/document/metadata.h"

void
sc_metadata_clear (ScMetadata *metadata)
{
  g_bytes_unref (metadata->exif);
  g_bytes_unref (metadata->xmp);
  g_bytes_unref (metadata->iptc);
  for (ScGeoTag tag = 0; tag < SC_N_GEO_TAGS; tag++)
    g_bytes_unref (metadata->geo[tag]);
  *metadata = (ScMetadata){ 0 };
}

/* Both fit a fraction of 32-bit numbers, which is how TIFF and EXIF hold them. */
static gboolean
are_sound (double across, double down)
{
  return across > 1e-9 && across < 1e9 && down > 1e-9 && down < 1e9;
}

void
sc_metadata_set_dpi (ScMetadata *metadata, double across, double down)
{
  if (!are_sound (across, down))
    return;
  metadata->dpi[0] = across;
  metadata->dpi[1] = down;
}

static double
to_dpi (gint64 dots_per_meter)
{
  double exact = (double) dots_per_meter * SC_METERS_PER_INCH;

  return fabs (round (exact) - exact) < SC_METERS_PER_INCH ? round (exact) : exact;
}

void
sc_metadata_set_dots_per_meter (ScMetadata *metadata, gint64 across, gint64 down)
{
  sc_metadata_set_dpi (metadata, to_dpi (across), to_dpi (down));
}

void
sc_metadata_set_pixel_size (ScMetadata *metadata, double across, double down, const char *unit)
{
  if (!are_sound (across, down) || g_regex_match_simple ("^(pixels?)?$", unit, G_REGEX_RAW, 0))
    return;

  /* Micro is spelt out, escaped, or one of two letters, in UTF-8 or Latin-1. */
  gboolean is_micrometer = g_regex_match_simple (
      "^(micro(ns?|met(er|re)s?)|(u|\\xc2?\\xb5|\\xce\\xbc|\\\\u0(0b5|3bc))m)$", unit,
      G_REGEX_RAW | G_REGEX_CASELESS, 0);
  g_autofree char *valid = g_utf8_make_valid (unit, -1);
  g_autofree char *ascii = g_str_to_ascii (valid, "C");

  metadata->pixel_size[0] = across;
  metadata->pixel_size[1] = down;
  g_strlcpy (metadata->unit, is_micrometer ? "um" : g_strdelimit (ascii, "\r\n", ' '),
             sizeof metadata->unit);
}

gboolean
sc_metadata_is_on_map (const ScMetadata *metadata)
{
  return metadata->geo[SC_GEO_TIE_POINTS] != NULL || metadata->geo[SC_GEO_MATRIX] != NULL
         || metadata->geo[SC_GEO_CAMERA_MODEL] != NULL;
}

gboolean
sc_metadata_may_have_location (const ScMetadata *metadata)
{
  return metadata->exif != NULL || metadata->xmp != NULL || metadata->iptc != NULL;
}

/* The numbers of an unshared tag, or NULL if it has fewer than `least`. */
static double *
get_numbers (const ScMetadata *metadata, ScGeoTag tag, gsize least)
{
  return metadata->geo[tag] != NULL
                 && g_bytes_get_size (metadata->geo[tag]) >= least * sizeof (double)
             ? (double *) g_bytes_get_data (metadata->geo[tag], NULL)
             : NULL;
}

static void
move_origin (ScMetadata *metadata, double left, double top)
{
  double *scale = get_numbers (metadata, SC_GEO_SCALE, 2),
         *matrix = get_numbers (metadata, SC_GEO_MATRIX, 16),
         *camera = get_numbers (metadata, SC_GEO_CAMERA_MODEL, 4), *points;

  /* A tie point is a column, a row and a depth, and then their place on the map. With a scale it
   * stays at its pixel, and without one at its place. */
  for (gsize at = 0; (points = get_numbers (metadata, SC_GEO_TIE_POINTS, at + 6)) != NULL; at += 6)
    if (scale != NULL)
      {
        points[at + 3] += left * scale[0];
        points[at + 4] -= top * scale[1];
      }
    else
      {
        points[at] -= left;
        points[at + 1] -= top;
      }
  for (int row = 0; matrix != NULL && row < 12; row += 4)
    matrix[row + 3] += left * matrix[row] + top * matrix[row + 1];
  if (camera != NULL)
    {
      camera[2] -= top;
      camera[3] -= left;
    }
}

ScMetadata
sc_metadata_copy_geometry (const ScMetadata *metadata, int left, int top)
{
  ScMetadata copy = { .dpi = { metadata->dpi[0], metadata->dpi[1] },
                      .pixel_size = { metadata->pixel_size[0], metadata->pixel_size[1] } };

  g_strlcpy (copy.unit, metadata->unit, sizeof copy.unit);
  for (ScGeoTag tag = 0; tag < SC_GEO_BANDS; tag++)
    if (metadata->geo[tag] != NULL)
      copy.geo[tag] = g_bytes_new (g_bytes_get_data (metadata->geo[tag], NULL),
                                   g_bytes_get_size (metadata->geo[tag]));
  move_origin (&copy, left, top);
  return copy;
}

/* GeoTIFF's keys come in fours: a name, two numbers that say where the value is, and the value. */
static gboolean
places_centers (const ScMetadata *metadata)
{
  const guint16 raster_type = 1025, pixel_is_point = 2;
  gsize size = 0;
  const guint16 *keys = metadata->geo[SC_GEO_KEYS] != NULL
                            ? g_bytes_get_data (metadata->geo[SC_GEO_KEYS], &size)
                            : NULL;

  for (gsize at = 4; at + 4 <= size / sizeof *keys; at += 4)
    if (keys[at] == raster_type)
      return keys[at + 3] == pixel_is_point;
  return FALSE;
}

void
sc_metadata_rescale (ScMetadata *metadata, double left, double top, double across, double down)
{
  double *scale = get_numbers (metadata, SC_GEO_SCALE, 2),
         *matrix = get_numbers (metadata, SC_GEO_MATRIX, 16),
         *camera = get_numbers (metadata, SC_GEO_CAMERA_MODEL, 9), *points;
  const double steps[2] = { across, down }, shift = places_centers (metadata) ? 0.5 : 0;

  move_origin (metadata, left + shift * (across - 1), top + shift * (down - 1));
  for (int axis = 0; axis < 2; axis++)
    {
      metadata->pixel_size[axis] *= steps[axis];
      for (gsize at = 0; (points = get_numbers (metadata, SC_GEO_TIE_POINTS, at + 6)) != NULL;
           at += 6)
        points[at + axis] /= steps[axis];
      if (scale != NULL)
        scale[axis] *= steps[axis];
      for (int row = 0; matrix != NULL && row < 12; row += 4)
        matrix[row + axis] *= steps[axis];
      /* A camera model has rows before columns, and always places centers. */
      if (camera != NULL)
        {
          camera[3 - axis] = (camera[3 - axis] - (0.5 - shift) * (steps[axis] - 1)) / steps[axis];
          camera[8 - axis] /= steps[axis];
        }
    }
}
