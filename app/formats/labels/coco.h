/* A mask as a COCO data set of one image and one object. */

#pragma once

#include "app/document/image.h"

/* `mask` has a byte a pixel, and 0 for the background. */
GBytes *sc_coco_encode (const ScImage *mask, const char *image_name);
