/* Between our images and those of libvips. */

#pragma once

#include <vips/vips.h>

#include "app/document/image.h"

/* Some releases of libvips define a cleanup for the type, and a macro over a name of libjpeg. */
typedef VipsImage ScVipsImage;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScVipsImage, g_object_unref)
#undef error_exit

/* Takes the first line of libvips's error buffer, and empties the buffer. All threads share it,
 * so a message can be missing or be another failure's. */
char *sc_vips_take_message (void);

/* Shares the samples, so `image` must outlive the result. */
VipsImage *sc_vips_wrap (const ScImage *image);

/* Computes the pixels of `source`, whose last band is alpha if `has_alpha`. A failure of libvips
 * itself is an SC_ERROR_DAMAGED with its bare message. */
ScImage *sc_vips_fetch (VipsImage *source, gboolean has_alpha, GError **error);

/* Both replace the image's samples. `orientation` is as in EXIF. */
gboolean sc_image_turn_upright (ScImage *image, int orientation, GError **error);
/* The first four colors become sRGB. Without a usable `profile`, libvips's own is taken. */
gboolean sc_image_convert_cmyk (ScImage *image, GBytes *profile, GError **error);
