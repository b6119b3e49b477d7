/* Stroke and mask files: images of the photo's size that say what is object and what is background.
 */
#pragma once

#include "app/document/image.h"

/* Returns an ScSeed a pixel. The file is grey or indexed with 0, 1 and 2, or a layer painted green
 * for the object and red for the background. The message does not name the file. */
GBytes *sc_seeds_decode (GBytes *contents, const ScImage *photo, GError **error);
/* Returns 255 for the object and 0 elsewhere. Alpha decides where it varies; otherwise the object
 * is what is brighter than half the brightest, or has a palette index other than black's 0. */
GBytes *sc_mask_decode (GBytes *contents, const ScImage *photo, GError **error);

/* These messages name the file. */
GBytes *sc_seeds_load (const char *path, const ScImage *photo, GError **error);
GBytes *sc_mask_load (const char *path, const ScImage *photo, GError **error);
