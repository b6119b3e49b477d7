/* The objects as label files have them. */
#pragma once

#include "app/chain/result.h"

/* The result's labels after Grow, and for a single object after Invert too. */
ScLabels *sc_export_fetch_labels (ScDevice *device, const ScResult *result, GError **error);

/* Each pixel has its object's id, or its class's number. */
ScImage *sc_export_paint_labels (const ScDocument *document, const ScLabels *labels,
                                 gboolean by_class, GError **error);
/* The strokes of one object, or for an `id` of 0 of all. */
ScImage *sc_export_paint_strokes (const ScDocument *document, int id, GError **error);
