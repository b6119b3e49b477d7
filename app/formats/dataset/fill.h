/* The pixels of polygons and circles, by the rules of the programs that read data sets. All is
 * clipped to an image of the given size. */
#pragma once

#include "app/formats/dataset/polygon.h"
#include "gpu/labels/region.h"

/* Whether filling it takes no more than a reasonable amount of memory. */
gboolean sc_fill_is_feasible (const GArray *polygon, int width, int height);

/* As pycocotools: the pixels whose centres are inside, decided on a grid five times as fine. */
ScRegion *sc_fill_centres (const GArray *polygon, int width, int height);

/* As Pillow, which labelme uses: a vertex stands for its pixel, and the outline is inside. */
ScRegion *sc_fill_inclusive (const GArray *polygon, int width, int height);
ScRegion *sc_fill_rectangle (ScVertex corner, ScVertex opposite, int width, int height);
ScRegion *sc_fill_circle (ScVertex centre, ScVertex on_rim, int width, int height);
