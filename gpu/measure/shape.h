/* The size and form of a region, as scikit-image's regionprops defines them. */
#pragma once

#include "gpu/labels/region.h"

typedef struct
{
  double area, perimeter;
  double centroid_x, centroid_y; /* the first pixel's centre is at 0 */
  double major_axis, minor_axis, eccentricity, solidity;
} ScShape;

/* `spacing` is a pixel's width and height. Where they differ, the perimeter takes their geometric
 * mean. */
ScShape sc_shape_measure (const ScRegion *region, const double spacing[2]);
