/* A decoded, upright image on the host. It does not change once it is shared. */
#pragma once

#include "app/document/metadata.h"
#include "gpu/labels/region.h"
#include "gpu/pixels/samples.h"

#define SC_MAX_SIDE 65535
#define SC_MAX_MEGAPIXELS 500

typedef struct ScImage ScImage;

struct ScImage
{
  int width, height;
  ScSampleFormat format;
  GBytes *samples;
  GBytes *profile; /* ICC; NULL means sRGB */
  char *note;      /* what the user should know about how it was read, or NULL */
  GBytes *palette; /* of RGBA bytes, in an export whose samples are indices; else NULL */
  ScMetadata metadata;

  /* Where `samples` are only a view of the file: all of its samples, with any number of colors. A
   * view shows at most three channels, and pixels without data as transparent. */
  ScImage *channels;
  gboolean has_rgb; /* of those: the first three are red, green and blue */

  /* Where it came from. */
  char *path;        /* absolute; NULL if from no file */
  GBytes *encoded;   /* if there is no path: the bytes for a project to hold */
  char *checksum;    /* SHA-256 of the file, if asked for */
  int page, n_pages; /* `page` counts from 1 */
  int channel;       /* the one that was chosen to stand alone, from 1; else 0 */
};

/* Takes over `samples`, which came from g_malloc(); for NULL the caller sets them. Black and white
 * start as the type's range. */
ScImage *sc_image_new (int width, int height, ScSampleType type, int colors, gboolean has_alpha,
                       void *samples);
ScImage *sc_image_ref (ScImage *image);
void sc_image_unref (ScImage *image);

/* An image of uninitialised samples, or NULL if it is too large for the limits or for memory. */
ScImage *sc_image_allocate (int width, int height, ScSampleType type, int colors,
                            gboolean has_alpha, GError **error);
/* Refuses sizes past SC_MAX_SIDE and SC_MAX_MEGAPIXELS. */
gboolean sc_check_image_size (gint64 width, gint64 height, GError **error);
/* For whoever is still making the image. */
void *sc_image_edit_samples (ScImage *unshared);

/* The file's own samples: `format.colors` channels, and then any alpha. */
const ScImage *sc_image_get_channels (const ScImage *image);
/* The same for loops over them. It borrows from the image. */
ScSamples sc_image_get_samples (const ScImage *image);
/* Whether the two are pages or channels of one file. */
gboolean sc_image_shares_file (const ScImage *one, const ScImage *other);
/* For two of one file: whether they are the same page and channel. */
gboolean sc_image_shows_same_part (const ScImage *one, const ScImage *other);
/* Whether the three planes on show are channels that do not make up a color. */
gboolean sc_image_shows_measurements (const ScImage *image);

ScSampleFormat sc_sample_format (ScSampleType type, int colors, gboolean has_alpha);
gboolean sc_image_is_stretched (const ScImage *image);
/* Whether any pixel is less than half opaque. */
gboolean sc_image_has_holes (const ScImage *image);
gboolean sc_image_has_holes_in (const ScImage *image, const ScRegion *region);

/* For an image of one byte a pixel: the box round those that are not 0, or all zero. */
ScRect sc_image_bound_nonzero (const ScImage *image);
void sc_image_add_note (ScImage *image, const char *format, ...) G_GNUC_PRINTF (2, 3);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScImage, sc_image_unref)
