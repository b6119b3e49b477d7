/* EXIF blocks, through libexif. They start with their TIFF header, and may be NULL. */
#pragma once

#include "app/document/metadata.h"

/* What a JPEG has in front of the TIFF header, with the closing zero. */
#define SC_EXIF_PREFIX "Exif\0"

/* TIFF's numbers. */
enum
{
  SC_TAG_MAKE = 271,
  SC_TAG_MODEL = 272,
  SC_TAG_DATE = 306,
  SC_TAG_ARTIST = 315,
  SC_TAG_COPYRIGHT = 33432,
};

/* Copies a block, less the prefix if it has one. */
GBytes *sc_exif_new (const void *data, gsize size);
/* The same for HEIF and JPEG XL, where four bytes first say how far on the header is. */
GBytes *sc_exif_new_from_box (const guint8 *data, gsize size);

/* From 1 to 8. */
int sc_exif_get_orientation (GBytes *exif);
gboolean sc_exif_has_location (GBytes *exif);
/* NULL if the tag is missing or blank. */
char *sc_exif_get_text (GBytes *exif, int tag);
/* Leaves a tag that is there already. `text` may be NULL. */
void sc_exif_add_text (GBytes **exif, int tag, const char *text);

/* Sets the metadata's resolution from its EXIF. */
void sc_exif_read_dpi (ScMetadata *metadata);
/* The metadata's EXIF with its resolution, if that is known. */
GBytes *sc_exif_with_dpi (const ScMetadata *metadata);

/* What an export may carry: no rotation, no preview of the old picture and no maker's notes. */
GBytes *sc_exif_for_export (GBytes *exif, gboolean keep_location);
