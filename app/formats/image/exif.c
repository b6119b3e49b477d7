#include "app/formats/image/exif.h"

#include <libexif/exif-data.h>
#include <stdlib.h>
#include <string.h>

/* What one JPEG marker holds. */
#define LARGEST_EXIF 65533

static void
empty (ExifContent *directory)
{
  while (directory->count > 0)
    exif_content_remove_entry (directory, directory->entries[0]);
}

static void
remove_outdated (ExifContent *directory, void *data G_GNUC_UNUSED)
{
  static const ExifTag outdated[] = { EXIF_TAG_ORIENTATION,       EXIF_TAG_MAKER_NOTE,
                                      EXIF_TAG_IMAGE_WIDTH,       EXIF_TAG_IMAGE_LENGTH,
                                      EXIF_TAG_PIXEL_X_DIMENSION, EXIF_TAG_PIXEL_Y_DIMENSION,
                                      EXIF_TAG_COLOR_SPACE,       EXIF_TAG_XML_PACKET };

  for (gsize i = 0; i < G_N_ELEMENTS (outdated); i++)
    for (ExifEntry *entry; (entry = exif_content_get_entry (directory, outdated[i])) != NULL;)
      exif_content_remove_entry (directory, entry);
}

GBytes *
sc_exif_for_export (GBytes *exif, gboolean keep_location)
{
  gsize size = exif != NULL ? g_bytes_get_size (exif) : 0;

  if (size <= sizeof SC_EXIF_PREFIX)
    return NULL;

  g_autoptr (GByteArray) prefixed = g_byte_array_new ();
  ExifData *data = exif_data_new ();
  unsigned char *saved = NULL;
  unsigned int saved_size = 0;

  if (memcmp (g_bytes_get_data (exif, NULL), SC_EXIF_PREFIX, sizeof SC_EXIF_PREFIX) != 0)
    g_byte_array_append (prefixed, (const guint8 *) SC_EXIF_PREFIX, sizeof SC_EXIF_PREFIX);
  g_byte_array_append (prefixed, g_bytes_get_data (exif, NULL), size);

  /* Following the specification would make up tags. */
  exif_data_unset_option (data, EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
  exif_data_load_data (data, prefixed->data, prefixed->len);
  exif_data_foreach_content (data, remove_outdated, NULL);
  empty (data->ifd[EXIF_IFD_1]);
  empty (data->ifd[EXIF_IFD_INTEROPERABILITY]);
  free (g_steal_pointer (&data->data));
  data->size = 0;
  if (!keep_location)
    empty (data->ifd[EXIF_IFD_GPS]);
  if (data->ifd[EXIF_IFD_0]->count + data->ifd[EXIF_IFD_EXIF]->count
          + data->ifd[EXIF_IFD_GPS]->count
      > 0)
    exif_data_save_data (data, &saved, &saved_size);
  exif_data_unref (data);

  GBytes *cleaned =
      saved != NULL && saved_size <= LARGEST_EXIF ? g_bytes_new (saved, saved_size) : NULL;

  free (saved);
  return cleaned;
}
