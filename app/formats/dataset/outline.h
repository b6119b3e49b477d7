/* Regions as polygons that give the same pixels back. They run along the pixels' edges, or `inset`
 * inside them: then a reader that rounds vertices down and paints the outline agrees with one that
 * asks where each pixel's centre is. */
#pragma once

#include "app/formats/dataset/polygon.h"
#include "gpu/labels/region.h"

/* A polygon for each 4-connected part. A slit between two rows leads to each hole. `has_holes` may
 * be NULL. */
GPtrArray *sc_outline_trace (const ScRegion *region, double inset, gboolean *has_holes);
/* One polygon, in which lines without width lead from part to part. */
GArray *sc_outline_join (const GPtrArray *polygons);
