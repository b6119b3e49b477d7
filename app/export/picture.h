/* Brings pictures to the host in the shape that their file needs. */
#pragma once

#include "app/export/spec.h"

/* The end of the chain, in its frame and on its background, ready for the spec's format. */
ScImage *sc_export_fetch_picture (ScDevice *device, const ScResult *result,
                                  const ScExportSpec *spec, GError **error);
