#include "app/formats/metadata/exif.h"

#include <libexif/exif-data.h>
#include <stdlib.h>
#include <string.h>

#define UNIT_INCH 2
#define UNIT_CENTIMETER 3

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ExifData, exif_data_unref)

GBytes *
sc_exif_new (const void *data, gsize size)
{
  gsize skip =
      size >= sizeof SC_EXIF_PREFIX && memcmp (data, SC_EXIF_PREFIX, sizeof SC_EXIF_PREFIX) == 0
          ? sizeof SC_EXIF_PREFIX
          : 0;

  return size > skip ? g_bytes_new ((const char *) data + skip, size - skip) : NULL;
}

GBytes *
sc_exif_new_from_box (const guint8 *data, gsize size)
{
  gsize start = size > 4 ? 4 + (gsize) exif_get_long (data, EXIF_BYTE_ORDER_MOTOROLA) : size;

  return start < size ? sc_exif_new (data + start, size - start) : NULL;
}

static ExifData *
load (GBytes *exif)
{
  ExifData *data = exif_data_new ();

  /* Following the specification would make up tags. */
  exif_data_unset_option (data, EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
  if (exif != NULL)
    {
      g_autoptr (GByteArray) prefixed = g_byte_array_new ();

      g_byte_array_append (prefixed, (const guint8 *) SC_EXIF_PREFIX, sizeof SC_EXIF_PREFIX);
      g_byte_array_append (prefixed, g_bytes_get_data (exif, NULL), g_bytes_get_size (exif));
      exif_data_load_data (data, prefixed->data, prefixed->len);
    }
  return data;
}

/* NULL if there is nothing to say. */
static GBytes *
save (ExifData *data)
{
  unsigned char *saved = NULL;
  unsigned int size = 0;

  if (data->ifd[EXIF_IFD_0]->count + data->ifd[EXIF_IFD_EXIF]->count
          + data->ifd[EXIF_IFD_GPS]->count
      > 0)
    exif_data_save_data (data, &saved, &size);

  GBytes *exif = sc_exif_new (saved, size);

  free (saved);
  return exif;
}

static ExifEntry *
find (ExifData *data, ExifTag tag, ExifFormat format)
{
  ExifEntry *entry = exif_content_get_entry (data->ifd[EXIF_IFD_0], tag);

  return entry != NULL && entry->format == format && entry->size >= exif_format_get_size (format)
             ? entry
             : NULL;
}

static void
remove_tag (ExifContent *directory, ExifTag tag)
{
  for (ExifEntry *entry; (entry = exif_content_get_entry (directory, tag)) != NULL;)
    exif_content_remove_entry (directory, entry);
}

static void
put (ExifData *data, ExifTag tag, ExifFormat format, const void *value, gsize size)
{
  ExifEntry *entry = exif_entry_new ();

  entry->tag = tag;
  entry->format = format;
  entry->size = size;
  entry->components = size / exif_format_get_size (format);
  entry->data = g_memdup2 (value, size);
  remove_tag (data->ifd[EXIF_IFD_0], tag);
  exif_content_add_entry (data->ifd[EXIF_IFD_0], entry);
  exif_entry_unref (entry);
}

static int
get_short (ExifData *data, ExifTag tag, int otherwise)
{
  ExifEntry *entry = find (data, tag, EXIF_FORMAT_SHORT),
            *wide = find (data, tag, EXIF_FORMAT_LONG);

  return entry != NULL  ? exif_get_short (entry->data, exif_data_get_byte_order (data))
         : wide != NULL ? (int) exif_get_long (wide->data, exif_data_get_byte_order (data))
                        : otherwise;
}

static double
get_ratio (ExifData *data, ExifTag tag)
{
  ExifEntry *entry = find (data, tag, EXIF_FORMAT_RATIONAL);
  ExifRational ratio = entry != NULL
                           ? exif_get_rational (entry->data, exif_data_get_byte_order (data))
                           : (ExifRational){ 0 };

  return ratio.denominator != 0 ? (double) ratio.numerator / ratio.denominator : 0;
}

int
sc_exif_get_orientation (GBytes *exif)
{
  g_autoptr (ExifData) data = load (exif);
  int orientation = get_short (data, EXIF_TAG_ORIENTATION, 1);

  return orientation >= 1 && orientation <= 8 ? orientation : 1;
}

gboolean
sc_exif_has_location (GBytes *exif)
{
  g_autoptr (ExifData) data = load (exif);

  return data->ifd[EXIF_IFD_GPS]->count > 0;
}

char *
sc_exif_get_text (GBytes *exif, int tag)
{
  g_autoptr (ExifData) data = load (exif);
  ExifEntry *entry = find (data, tag, EXIF_FORMAT_ASCII);
  g_autofree char *text = entry != NULL ? g_strndup ((char *) entry->data, entry->size) : NULL;

  return text != NULL && *g_strstrip (text) != '\0' ? g_steal_pointer (&text) : NULL;
}

void
sc_exif_add_text (GBytes **exif, int tag, const char *text)
{
  g_autofree char *present = text != NULL ? sc_exif_get_text (*exif, tag) : NULL;

  if (text == NULL || present != NULL)
    return;

  g_autoptr (ExifData) data = load (*exif);

  put (data, tag, EXIF_FORMAT_ASCII, text, strlen (text) + 1);
  g_bytes_unref (*exif);
  *exif = save (data);
}

void
sc_exif_read_dpi (ScMetadata *metadata)
{
  g_autoptr (ExifData) data = load (metadata->exif);
  int unit = get_short (data, EXIF_TAG_RESOLUTION_UNIT, UNIT_INCH);
  double per_inch = unit == UNIT_INCH ? 1 : unit == UNIT_CENTIMETER ? 2.54 : 0;

  sc_metadata_set_dpi (metadata, get_ratio (data, EXIF_TAG_X_RESOLUTION) * per_inch,
                       get_ratio (data, EXIF_TAG_Y_RESOLUTION) * per_inch);
}

GBytes *
sc_exif_with_dpi (const ScMetadata *metadata)
{
  g_autoptr (ExifData) data = load (metadata->exif);
  unsigned char value[8];

  if (metadata->dpi[0] == 0)
    return save (data);
  for (int axis = 0; axis < 2; axis++)
    {
      double dpi = metadata->dpi[axis];
      ExifLong denominator = dpi == round (dpi) || dpi > 1e6 ? 1 : 1000;

      exif_set_rational (value, exif_data_get_byte_order (data),
                         (ExifRational){ (ExifLong) round (dpi * denominator), denominator });
      put (data, EXIF_TAG_X_RESOLUTION + axis, EXIF_FORMAT_RATIONAL, value, sizeof value);
    }
  exif_set_short (value, exif_data_get_byte_order (data), UNIT_INCH);
  put (data, EXIF_TAG_RESOLUTION_UNIT, EXIF_FORMAT_SHORT, value, 2);
  return save (data);
}

static void
empty (ExifContent *directory)
{
  while (directory->count > 0)
    exif_content_remove_entry (directory, directory->entries[0]);
}

static void
remove_outdated (ExifContent *directory, void *data G_GNUC_UNUSED)
{
  static const ExifTag outdated[] = {
    EXIF_TAG_ORIENTATION,  EXIF_TAG_MAKER_NOTE,        EXIF_TAG_IMAGE_WIDTH,
    EXIF_TAG_IMAGE_LENGTH, EXIF_TAG_PIXEL_X_DIMENSION, EXIF_TAG_PIXEL_Y_DIMENSION,
    EXIF_TAG_COLOR_SPACE,  EXIF_TAG_XML_PACKET,        EXIF_TAG_IMAGE_RESOURCES,
    EXIF_TAG_IPTC_NAA,
  };

  for (gsize i = 0; i < G_N_ELEMENTS (outdated); i++)
    remove_tag (directory, outdated[i]);
}

GBytes *
sc_exif_for_export (GBytes *exif, gboolean keep_location)
{
  g_autoptr (ExifData) data = load (exif);

  exif_data_foreach_content (data, remove_outdated, NULL);
  empty (data->ifd[EXIF_IFD_1]);
  empty (data->ifd[EXIF_IFD_INTEROPERABILITY]);
  free (g_steal_pointer (&data->data));
  data->size = 0;
  if (!keep_location)
    empty (data->ifd[EXIF_IFD_GPS]);
  return save (data);
}
