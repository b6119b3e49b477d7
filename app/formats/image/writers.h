/* One writer a format. One that fails sets `detail`, unless memory ran out. */

#pragma once

#include <gio/gio.h>

#include "app/document/image.h"

/* What a JPEG marker holds, less the longest prefix. */
#define SC_LARGEST_JPEG_BLOCK 65500

/* The stream is in memory, and can seek. */
typedef gboolean ScWriter (const ScImage *image, GOutputStream *stream, char **detail);
/* `quality` runs from 1 to 100. */
typedef gboolean ScLossyWriter (const ScImage *image, int quality, GOutputStream *stream,
                                char **detail);

ScLossyWriter sc_write_avif;
ScWriter sc_write_gif;
ScLossyWriter sc_write_jpeg;
ScLossyWriter sc_write_jxl;
ScWriter sc_write_png;
ScWriter sc_write_tiff;
ScLossyWriter sc_write_webp;
