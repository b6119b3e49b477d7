/* XMP packets, through libxml2. */
#pragma once

#include <glib.h>

/* What a JPEG has in front of the packet, with the closing zero. */
#define SC_XMP_PREFIX "http://ns.adobe.com/xap/1.0/"

/* A new packet with the authors, rights and descriptions of `xmp`, and those that only `iptc` has.
 * Everything else stays behind, since it may be a preview, a depth map, a rotation or a place.
 * Either may be NULL, and so may the result. */
GBytes *sc_xmp_for_export (GBytes *xmp, GBytes *iptc, gboolean keep_location);
