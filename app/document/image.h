/* A decoded, upright image on the host. It does not change once it is shared. */
#pragma once

#include "gpu/pixels/pixels.h"

#define SC_MAX_SIDE 65535
#define SC_MAX_MEGAPIXELS 500

typedef struct
{
  int width, height;
  ScSampleFormat format;
  GBytes *samples;
  GBytes *profile; /* ICC; NULL means sRGB */
  char *note;      /* what the user should know about how it was read, or NULL */
  GBytes *exif;    /* may be NULL */
  GBytes *palette; /* of RGBA bytes, in an export whose samples are indices; else NULL */

  /* Where it came from. */
  char *path;            /* absolute; NULL if from no file */
  GBytes *encoded;       /* if there is no path: the bytes for a project to hold */
  char *checksum;        /* SHA-256 of the file, if asked for */
  int page, n_pages;     /* `page` counts from 1 */
  gboolean is_main_page; /* the one that opens when none is chosen */
} ScImage;

/* Takes over `samples`, which came from g_malloc(); for NULL the caller sets them. Black and white
 * start as the type's range. */
ScImage *sc_image_new (int width, int height, ScSampleType type, int colors, gboolean has_alpha,
                       void *samples);
ScImage *sc_image_ref (ScImage *image);
void sc_image_unref (ScImage *image);

ScSampleFormat sc_sample_format (ScSampleType type, int colors, gboolean has_alpha);
gboolean sc_image_is_stretched (const ScImage *image);
/* Whether any pixel is less than half opaque. */
gboolean sc_image_has_holes (const ScImage *image);

/* For an image of one byte a pixel: the box round those that are not 0, or all zero. */
ScRect sc_image_bound_nonzero (const ScImage *image);
void sc_image_add_note (ScImage *image, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Moves black and white to the samples' own range where that is narrow, or where floats leave
 * 0 to 1, and notes it. 8-bit images are never stretched. */
void sc_image_fit_range (ScImage *image);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScImage, sc_image_unref)
