/* Stroke files: images of the photo's size that say what is object and what is background. */
#pragma once

#include "app/document/image.h"

/* Returns an ScSeed a pixel. The file is grey or indexed with 0, 1 and 2, or a layer painted green
 * for the object and red for the background. The message does not name the file. */
GBytes *sc_seeds_decode (GBytes *contents, const ScImage *photo, GError **error);
/* The message names the file. */
GBytes *sc_seeds_load (const char *path, const ScImage *photo, GError **error);
