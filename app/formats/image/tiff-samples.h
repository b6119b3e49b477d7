/* The samples of one TIFF directory: in strips or tiles, interleaved or planar, of any width. */

#pragma once

#include "app/document/image.h"
#include "app/formats/image/tiff-file.h"

typedef struct
{
  guint32 width, height;
  int photometric;
  int bits, number_format;
  int n_samples;
  int n_colors; /* the samples that the photometric tag speaks of */
  int alpha;    /* its place among the samples, or -1 */
  gboolean is_premultiplied;
} ScTiffLayout;

/* Describes the current directory, and has JPEG data decoded to RGB. */
ScTiffLayout sc_tiff_get_layout (ScTiffFile *file);
/* Whether sc_tiff_read_samples() knows such numbers, and the type that holds them. */
gboolean sc_tiff_layout_get_type (const ScTiffLayout *layout, ScSampleType *type);

/* Fills the image's channels from `first_channel` on, or for NULL only decodes. Damage is left in
 * the file's `problem`, and its pixels are black. `rounded` is set if an integer did not fit.
 * Returns FALSE if there is a `problem` with the layout, or else if memory is short. */
gboolean sc_tiff_read_samples (ScTiffFile *file, const ScTiffLayout *layout, ScImage *image,
                               int first_channel, gboolean *rounded);
