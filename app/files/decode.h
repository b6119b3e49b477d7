/* Image files in. The contents decide the format, never the name. */
#pragma once

#include "app/document/image.h"

/* The message does not name the file. */
ScImage *sc_image_decode (GBytes *contents, GError **error);
/* The message names the file. */
ScImage *sc_image_load (const char *path, GError **error);

/* Refuses sizes past SC_MAX_SIDE and SC_MAX_MEGAPIXELS. */
gboolean sc_check_image_size (int width, int height, GError **error);
