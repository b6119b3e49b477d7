/* Brings pictures to the host in the shape that their file needs. */
#pragma once

#include "app/export/spec.h"

/* `area` of a picture, as samples of `format`. */
ScImage *sc_export_download (ScDevice *device, ScPicture picture, const ScBuffer *alpha,
                             ScRect area, ScColor backdrop, const ScSampleFormat *format,
                             GError **error);
/* A whole buffer of one byte a pixel. */
ScImage *sc_export_download_bytes (ScDevice *device, const ScBuffer *bytes, GError **error);
/* The end of the chain, ready for the spec's format. */
ScImage *sc_export_fetch_picture (ScDevice *device, const ScResult *result,
                                  const ScExportSpec *spec, GError **error);
