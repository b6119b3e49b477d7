#pragma once

#include "app/document/image.h"

/* Moves black and white to the samples' own range where that is narrow, or where floats leave
 * 0 to 1, and notes it. Missing data and hot or dead pixels do not count. 8-bit images are never
 * stretched. */
void sc_image_fit_range (ScImage *image);
