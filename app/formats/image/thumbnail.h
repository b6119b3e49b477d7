#pragma once

#include "app/document/image.h"

/* A small, upright picture of an image file in three bytes of sRGB a pixel, or NULL. It blocks. */
ScImage *sc_thumbnail_load (const char *path, int most_width, int most_height);
