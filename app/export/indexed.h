/* Pictures with a palette. */
#pragma once

#include "app/export/layout.h"

/* The palette is in the image's color space. A composed layout has colors that the result's palette
 * lacks, and is painted anew. */
ScImage *sc_export_fetch_indexed (ScDevice *device, const ScResult *result, const ScLayout *layout,
                                  GError **error);
