/* The objects as label files have them. */
#pragma once

#include "app/export/spec.h"

/* The result's labels after Grow, and for a single object after Invert too. They are empty if it
 * has none. */
ScLabels *sc_export_fetch_labels (ScDevice *device, const ScResult *result, GError **error);

/* Each pixel has its object's id, or its class's number. A TIFF has 16 bits, so that its pages
 * are alike. */
ScImage *sc_export_paint_labels (const ScDocument *document, const ScLabels *labels,
                                 const ScExportSpec *spec, GError **error);
/* The strokes of one object, or for an `id` of 0 of all. */
ScImage *sc_export_paint_strokes (const ScDocument *document, int id, GError **error);
