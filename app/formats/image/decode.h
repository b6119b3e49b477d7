/* Image files in. The contents decide the format, never the name. */

#pragma once

#include "app/document/image.h"
#include "app/formats/image/load-options.h"

/* `options` may be NULL. The message does not name the file. */
ScImage *sc_image_decode (GBytes *contents, const ScLoadOptions *options, GError **error);

/* The same for contents that came from `path`, or for NULL or "-" from no file: then the image
 * keeps them. The message names the file. */
ScImage *sc_image_adopt (GBytes *contents, const char *path, const ScLoadOptions *options,
                         GError **error);
ScImage *sc_image_load (const char *path, const ScLoadOptions *options, GError **error);
/* Another page or channel of the file that `image` came from. */
ScImage *sc_image_load_part (const ScImage *image, int page, int channel, GError **error);

/* A guess from the name alone, for listing folders. */
gboolean sc_is_image_name (const char *name);
