/* PNG through libpng. libvips would add metadata to masks, and reorder palettes. */
#pragma once

#include "app/document/image.h"

GBytes *sc_png_encode (const ScImage *image, GError **error);
