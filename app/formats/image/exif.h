#pragma once

#include <glib.h>

/* What a JPEG has in front of the TIFF structure. */
#define SC_EXIF_PREFIX "Exif\0"

/* What an export may carry of `exif`, starting with the prefix and its closing zero, or NULL. It
 * has no rotation, no preview of the old picture and no maker's notes. */
GBytes *sc_exif_for_export (GBytes *exif, gboolean keep_location);
