/* ImageJ and OME-TIFF keep each channel in a directory of its own, and say so in the description.
 */

#pragma once

#include <glib.h>

typedef struct
{
  guint first, n_channels; /* its part of `directories` */
  const char *unit;        /* of the pixel size; NULL if the description has none */
  double pixel_size[2];    /* 0 where the resolution tags give it */
} ScTiffPage;

typedef struct
{
  GArray *pages;       /* of ScTiffPage; at least one */
  GArray *directories; /* of guint, each less than the file's number of them */
  gboolean is_partial; /* the description speaks of more planes than the file has directories */
  GStringChunk *units;
} ScTiffStack;

/* Without `may_merge`, or a description that fits the file, each directory is a page.
 * `description` may be NULL. */
ScTiffStack *sc_tiff_stack_parse (const char *description, guint n_directories, gboolean may_merge);
void sc_tiff_stack_free (ScTiffStack *stack);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScTiffStack, sc_tiff_stack_free)
