/* A file's own samples under a region. */
#pragma once

#include "gpu/labels/region.h"
#include "gpu/pixels/samples.h"

typedef struct
{
  double mean, min, max, sum;
} ScIntensity;

/* Samples without data are left out. If there are no others, all four are NaN. */
ScIntensity sc_intensity_measure (const ScRegion *region, const ScSamples *samples, int channel);
