#pragma once

#include "gpu/core/portable-math.h"
#include "gpu/denoise/dct.h"
#include "gpu/noise/clipping.h"
#include "gpu/noise/opponent.h"
#include "gpu/pixels/pixels-math.h"

#define SC_DCT_OVERLAP (SC_DCT_SIDE - 1)
#define SC_DCT_THRESHOLD 2.7f
#define SC_DCT_WIENER_NOISE 0.57f

/* Filters one horizontal frequency of a block, given on each of its rows. The first pass has no
 * pilot, and thresholds. Returns the sum of the squared gains. */
SC_INLINE float
sc_dct_filter_column (float noisy[SC_DCT_SIDE], float pilot[SC_DCT_SIDE], int has_pilot,
                      int holds_mean, float sigma)
{
  float gains = 0.0f;

  sc_dct_forward (noisy);
  if (has_pilot)
    sc_dct_forward (pilot);
  SC_UNROLL
  for (int i = 0; i < SC_DCT_SIDE; i++)
    {
      float energy = has_pilot ? pilot[i] * pilot[i] : 0.0f;
      float gain = has_pilot ? sc_divide (energy, energy + SC_DCT_WIENER_NOISE * sigma * sigma)
                   : fabsf (noisy[i]) > SC_DCT_THRESHOLD * sigma ? 1.0f
                                                                 : 0.0f;
      gain = i == 0 && holds_mean ? 1.0f : gain;
      noisy[i] *= gain;
      gains = sc_fma (gain, gain, gains);
    }
  sc_dct_inverse (noisy);
  return gains;
}

SC_INLINE void
sc_to_opponent_at (const ScToOpponentJob *job, int x, int y)
{
  ptrdiff_t pixel = sc_index (x, y, job->width);
  ScColor color = sc_color_at (&job->from, pixel);

  sc_to_opponent (color.v, job->from.channels);
  SC_UNROLL
  for (int c = 0; c < 3; c++)
    job->to.plane[c][pixel] = color.v[c];
}

SC_INLINE void
sc_from_opponent_at (const ScFromOpponentJob *job, int x, int y)
{
  ptrdiff_t pixel = sc_index (x, y, job->width);
  ScColor color = sc_color_at (&job->planes, pixel);

  sc_from_opponent (color.v, job->planes.channels);
  SC_UNROLL
  for (int c = 0; c < 3; c++)
    job->planes.plane[c][pixel] = sc_unclip (color.v[c], job->clipped_sigma);
}

SC_INLINE void
sc_merge_scales_at (const ScMergeScalesJob *job, int x, int y)
{
  job->fine[sc_index (x, y, job->width)] +=
      sc_enlarged_at (job->coarse, job->coarse_width, job->coarse_height, job->width, job->height,
                      x, y)
      - sc_enlarged_at (job->reduced, job->coarse_width, job->coarse_height, job->width,
                        job->height, x, y);
}
