/* The orthonormal opponent transform, with rows 1 1 1, 1 0 -1 and 1 -2 1. It keeps white noise
 * white, and gathers most of a photo's detail in the first channel. A grey image is left as it is.
 */
#pragma once

#include "gpu/core/portable.h"

#define SC_INVERSE_SQRT2 0.70710678f
#define SC_INVERSE_SQRT3 0.57735027f
#define SC_INVERSE_SQRT6 0.40824829f

SC_INLINE void
sc_to_opponent (float v[3], int channels)
{
  if (channels == 1)
    return;

  float ends = v[0] + v[2], green = v[1];
  v[1] = (v[0] - v[2]) * SC_INVERSE_SQRT2;
  v[0] = (ends + green) * SC_INVERSE_SQRT3;
  v[2] = (ends - 2.0f * green) * SC_INVERSE_SQRT6;
}

SC_INLINE void
sc_from_opponent (float v[3], int channels)
{
  if (channels == 1)
    return;

  float grey = v[0] * SC_INVERSE_SQRT3, red = v[1] * SC_INVERSE_SQRT2,
        purple = v[2] * SC_INVERSE_SQRT6;
  v[0] = grey + purple + red;
  v[1] = grey - 2.0f * purple;
  v[2] = grey + purple - red;
}
