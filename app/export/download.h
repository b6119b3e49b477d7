/* Brings buffers to the host, as images. */
#pragma once

#include "app/document/image.h"

/* `area` of a picture, as samples of `format`. */
ScImage *sc_export_download (ScDevice *device, ScPicture picture, const ScBuffer *alpha,
                             ScRect area, ScColor backdrop, const ScSampleFormat *format,
                             GError **error);
/* A whole buffer of one byte a pixel. */
ScImage *sc_export_download_bytes (ScDevice *device, const ScBuffer *bytes, GError **error);
/* `area` of an alpha plane, in bytes. */
ScImage *sc_export_download_alpha (ScDevice *device, const ScBuffer *alpha, ScRect area,
                                   GError **error);
