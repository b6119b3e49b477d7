/* What decoding and encoding with libvips share. */

#pragma once

#include <vips/vips.h>

#include "app/document/image.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (VipsImage, g_object_unref)

/* Takes the first line of libvips's error buffer, and empties the buffer. */
char *sc_vips_take_message (void);

/* A view of the image's samples, with its profile. It must not outlive the image. */
VipsImage *sc_vips_wrap (const ScImage *image);
