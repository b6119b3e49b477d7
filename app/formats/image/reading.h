/* What the readers share. A reader returns the file's own samples, with any number of colors, and
 * its messages do not name the file. */

#pragma once

#include "app/document/image.h"
#include "app/formats/image/load-options.h"

typedef struct
{
  const char *format; /* its name */
  const char *loader; /* of libvips, for the formats that it reads */
  GBytes *contents;
  ScLoadOptions options;
  int orientation; /* as in EXIF; set by a reader that leaves the image as it is stored */
} ScReading;

typedef ScImage *ScReader (ScReading *reading, GError **error);

gboolean sc_check_page (int page, int n_pages, GError **error);
/* Comes before any pixel is decoded. */
gboolean sc_reading_check_size (const ScReading *reading, gint64 width, gint64 height,
                                GError **error);

/* Both return FALSE. */
gboolean sc_reading_fail_damaged (const ScReading *reading, const char *detail, GError **error);
gboolean sc_reading_fail_unsupported (const ScReading *reading, const char *detail, GError **error);

/* For damage that the reader has got past: an SC_ERROR_DAMAGED or, where that is allowed, a note.
 * `detail` is NULL if there was none. */
gboolean sc_reading_weigh_damage (const ScReading *reading, ScImage *image, const char *detail,
                                  GError **error);

/* Takes the profile if it suits the image, and else says so. `profile` is NULL if the file's
 * could not even be unpacked. */
void sc_image_offer_profile (ScImage *image, GBytes *profile);
/* The same for the numbers of ITU-T H.273, which PNG, HEIF and AVIF use. */
void sc_image_offer_cicp (ScImage *image, int primaries, int transfer);
void sc_image_note_hdr (ScImage *image);
void sc_image_note_animation (ScImage *image, gint64 n_frames);

/* Spreads integer samples from 0 to `maximum` over their type's range. */
void sc_image_widen (ScImage *image, int maximum);
/* Divides the first `colors` by alpha. */
void sc_image_unpremultiply (ScImage *image, int colors);
