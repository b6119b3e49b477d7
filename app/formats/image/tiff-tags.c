#include "app/formats/image/tiff-tags.h"

#include <float.h>

#include "app/formats/metadata/exif.h"

#define CENTIMETERS_PER_INCH 2.54

static const struct
{
  ttag_t tag;
  TIFFDataType type;
} geo_tags[SC_N_GEO_TAGS] = {
  [SC_GEO_SCALE] = { 33550, TIFF_DOUBLE },       [SC_GEO_TIE_POINTS] = { 33922, TIFF_DOUBLE },
  [SC_GEO_MATRIX] = { 34264, TIFF_DOUBLE },      [SC_GEO_CAMERA_MODEL] = { 50844, TIFF_DOUBLE },
  [SC_GEO_KEY_NUMBERS] = { 34736, TIFF_DOUBLE }, [SC_GEO_KEYS] = { 34735, TIFF_SHORT },
  [SC_GEO_KEY_TEXT] = { 34737, TIFF_ASCII },     [SC_GEO_BANDS] = { 42112, TIFF_ASCII },
};

/* EXIF shares these with TIFF. */
static const int text_tags[] = { SC_TAG_MAKE, SC_TAG_MODEL, SC_TAG_DATE, SC_TAG_ARTIST,
                                 SC_TAG_COPYRIGHT };

/* libtiff passes a count of 32 bits, of 16, or none, depending on how it came to know the tag. */
GBytes *
sc_tiff_get_array (ScTiffFile *file, ttag_t tag, TIFFDataType type)
{
  const TIFFField *field = TIFFFindField (file->tiff, tag, TIFF_ANY);
  const char *values = NULL;
  guint32 count = 0;
  guint16 short_count = 0;

  if (field == NULL || (type != TIFF_ANY && TIFFFieldDataType (field) != type))
    return NULL;
  if (TIFFFieldSetGetCountSize (field) == 4)
    TIFFGetField (file->tiff, tag, &count, &values);
  else if (TIFFFieldPassCount (field) && TIFFGetField (file->tiff, tag, &short_count, &values))
    count = short_count;
  else if (!TIFFFieldPassCount (field) && type == TIFF_ASCII
           && TIFFGetField (file->tiff, tag, &values) && values != NULL)
    count = strlen (values) + 1;
  return count > 0 && values != NULL
             ? g_bytes_new (values, (gsize) count * TIFFDataWidth (TIFFFieldDataType (field)))
             : NULL;
}

static char *
get_text (ScTiffFile *file, ttag_t tag)
{
  g_autoptr (GBytes) text = sc_tiff_get_array (file, tag, TIFF_ASCII);

  return text != NULL ? g_strndup (g_bytes_get_data (text, NULL), g_bytes_get_size (text)) : NULL;
}

static void
read_resolution (ScTiffFile *file, const char *unit, ScMetadata *metadata)
{
  int tag_unit = sc_tiff_get_short (file, TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH);
  double per_inch = tag_unit == RESUNIT_INCH         ? 1
                    : tag_unit == RESUNIT_CENTIMETER ? CENTIMETERS_PER_INCH
                                                     : 0;
  float across = 0, down = 0;

  if (!TIFFGetField (file->tiff, TIFFTAG_XRESOLUTION, &across)
      || !TIFFGetField (file->tiff, TIFFTAG_YRESOLUTION, &down) || across == 0 || down == 0)
    return;
  if (unit != NULL)
    sc_metadata_set_pixel_size (metadata, 1.0 / across, 1.0 / down, unit);
  sc_metadata_set_dpi (metadata, across * per_inch, down * per_inch);
}

void
sc_tiff_read_tags (ScTiffFile *file, const char *unit, ScMetadata *metadata)
{
  g_autofree char *no_data = get_text (file, TIFFTAG_GDAL_NODATA);
  char *end = no_data;
  double value = no_data != NULL ? g_ascii_strtod (no_data, &end) : 0;

  metadata->has_no_data = end != no_data;
  metadata->no_data = (float) (isfinite (value) ? CLAMP (value, -FLT_MAX, FLT_MAX) : value);
  read_resolution (file, unit, metadata);
  for (ScGeoTag i = 0; i < SC_N_GEO_TAGS; i++)
    metadata->geo[i] = sc_tiff_get_array (file, geo_tags[i].tag, geo_tags[i].type);
  for (gsize i = 0; i < G_N_ELEMENTS (text_tags); i++)
    {
      g_autofree char *text = get_text (file, text_tags[i]);

      sc_exif_add_text (&metadata->exif, text_tags[i], text);
    }
  metadata->xmp = sc_tiff_get_array (file, TIFFTAG_XMLPACKET, TIFF_ANY);
  metadata->iptc = sc_tiff_get_array (file, TIFFTAG_RICHTIFFIPTC, TIFF_ANY);
}

static void
set_array (ScTiffFile *file, ttag_t tag, TIFFDataType type, GBytes *values)
{
  if (values == NULL)
    return;
  if (TIFFFindField (file->tiff, tag, TIFF_ANY) == NULL)
    TIFFMergeFieldInfo (file->tiff,
                        &(TIFFFieldInfo){ tag, TIFF_VARIABLE2, TIFF_VARIABLE2, type, FIELD_CUSTOM,
                                          TRUE, TRUE, (char *) "GeoTIFF" },
                        1);

  gsize size = 0;
  const char *data = g_bytes_get_data (values, &size);
  g_autofree char *text = g_strndup (data, size);

  if (TIFFFieldPassCount (TIFFFindField (file->tiff, tag, TIFF_ANY)))
    TIFFSetField (file->tiff, tag, (guint32) (size / TIFFDataWidth (type)), data);
  else if (type == TIFF_ASCII)
    TIFFSetField (file->tiff, tag, text);
}

/* Takes over `text`, which may be NULL. */
static void
set_text (ScTiffFile *file, ttag_t tag, char *text)
{
  g_autoptr (GBytes) bytes = text != NULL ? g_bytes_new_take (text, strlen (text) + 1) : NULL;

  set_array (file, tag, TIFF_ASCII, bytes);
}

static void
write_resolution (ScTiffFile *file, const ScMetadata *metadata, int n_pages)
{
  const double *size = metadata->pixel_size, *dpi = metadata->dpi;
  gboolean has_size = size[0] > 0;

  TIFFSetField (file->tiff, TIFFTAG_XRESOLUTION, has_size ? 1 / size[0] : dpi[0] > 0 ? dpi[0] : 1);
  TIFFSetField (file->tiff, TIFFTAG_YRESOLUTION, has_size ? 1 / size[1] : dpi[1] > 0 ? dpi[1] : 1);
  TIFFSetField (file->tiff, TIFFTAG_RESOLUTIONUNIT,
                g_str_equal (metadata->unit, "cm") ? RESUNIT_CENTIMETER
                : g_str_equal (metadata->unit, "inch") || (!has_size && dpi[0] > 0) ? RESUNIT_INCH
                                                                                    : RESUNIT_NONE);
  if (has_size)
    set_text (file, TIFFTAG_IMAGEDESCRIPTION,
              g_strdup_printf ("ImageJ=1.11a\nimages=%d\nunit=%s\n", n_pages, metadata->unit));
}

void
sc_tiff_write_tags (ScTiffFile *file, const ScMetadata *metadata, int n_pages)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  write_resolution (file, metadata, n_pages);
  if (metadata->has_no_data)
    set_text (file, TIFFTAG_GDAL_NODATA,
              g_strdup (g_ascii_dtostr (number, sizeof number, metadata->no_data)));
  for (ScGeoTag i = 0; i < SC_N_GEO_TAGS; i++)
    set_array (file, geo_tags[i].tag, geo_tags[i].type, metadata->geo[i]);
  for (gsize i = 0; i < G_N_ELEMENTS (text_tags); i++)
    set_text (file, text_tags[i], sc_exif_get_text (metadata->exif, text_tags[i]));
  set_array (file, TIFFTAG_XMLPACKET, TIFF_BYTE, metadata->xmp);
  set_array (file, TIFFTAG_RICHTIFFIPTC, TIFF_UNDEFINED, metadata->iptc);
}
