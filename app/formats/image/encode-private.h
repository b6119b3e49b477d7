/* One writer a format. Each returns NULL and sets `detail` when it fails. */

#pragma once

#include "app/formats/image/encode.h"
#include "app/formats/image/exif.h"

GBytes *sc_png_encode (const ScImage *image, char **detail);
GBytes *sc_jpeg_encode (const ScImage *image, char **detail);
GBytes *sc_webp_encode (const ScImage *image, char **detail);
GBytes *sc_gif_encode (const ScImage *image, char **detail);
