/* What the decoders share. They return upright images, and their messages do not name the file. */

#pragma once

#include "app/formats/image/decode.h"
#include "app/formats/image/signature.h"

ScImage *sc_decode_with_vips (const ScSignature *signature, GBytes *contents, int page,
                              GError **error);
ScImage *sc_decode_heif (const ScSignature *signature, GBytes *contents, int page, GError **error);

/* Refuses sizes past SC_MAX_SIDE and SC_MAX_MEGAPIXELS. */
gboolean sc_check_image_size (gint64 width, gint64 height, GError **error);
gboolean sc_check_page (int page, int n_pages, GError **error);

/* An image of uninitialised samples, or NULL if it is too large for the limits or for memory. */
ScImage *sc_image_allocate (int width, int height, ScSampleType type, int bands, GError **error);
void sc_image_offer_profile (ScImage *image, const void *data, gsize size);

/* Spreads integer samples from 0 to `maximum` over their type's range. */
void sc_image_widen (ScImage *image, int maximum);
gboolean sc_fail_damaged (GError **error, const ScSignature *signature, const char *detail);
