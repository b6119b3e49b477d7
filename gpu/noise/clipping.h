/* Clipping at 0 and 255 moves a noisy value's mean inward. */
#pragma once

#include "gpu/core/portable-math.h"

/* How much clipping at 0 has raised a noisy value whose mean is now `mean`. The curve fits the
 * inverse of a clipped Gaussian's mean to 0.002 sigma. */
SC_INLINE float
sc_clipping_bias (float mean, float sigma)
{
  return 0.399f * sigma
         * sc_exp_minus (2.32f * sc_maxf (mean / sc_maxf (sigma, 1e-6f) - 0.399f, 0.0f));
}

SC_INLINE float
sc_unclip (float mean, float sigma)
{
  return sc_clampf (
      mean + copysignf (sc_clipping_bias (sc_minf (mean, 255.0f - mean), sigma), mean - 127.5f),
      0.0f, 255.0f);
}

/* The deviation before clipping at 0, from the mean and deviation after it; good to 2%. */
SC_INLINE float
sc_sigma_before_clipping (float mean, float sigma)
{
  return sigma / (1.0f - 0.416f * sc_exp_minus (2.05f * sc_maxf (mean / sigma - 0.683f, 0.0f)));
}
