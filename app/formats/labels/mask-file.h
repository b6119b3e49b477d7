/* Mask files, of one object or of several by their ids. docs/files.md has the rules. */
#pragma once

#include "app/document/regroup.h"

/* The message does not name the file. */
ScMaskImport *sc_mask_decode (GBytes *contents, const ScImage *photo, GError **error);
/* This one's does. */
ScMaskImport *sc_mask_load (const char *path, const ScImage *photo, GError **error);

/* An image in which each label's pixels have its number: indexed, or grey in 16 bits if one is over
 * 255 or `colors` is NULL. Both lists have an item for each label. Returns NULL if memory is short.
 */
ScImage *sc_mask_to_image (const ScLabels *labels, const int *numbers, const int *colors);
