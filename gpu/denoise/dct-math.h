#pragma once

#include "gpu/core/portable-math.h"
#include "gpu/denoise/dct.h"
#include "gpu/denoise/opponent.h"
#include "gpu/pixels/pixels-math.h"

#define SC_DCT_OVERLAP (SC_DCT_SIDE - 1)
#define SC_DCT_THRESHOLD 2.7f
#define SC_DCT_WIENER_NOISE 0.57f

/* cos (n pi / 16) / 2 */
#define SC_COS1 0.49039264f
#define SC_COS2 0.46193977f
#define SC_COS3 0.41573481f
#define SC_COS4 0.35355339f
#define SC_COS5 0.27778512f
#define SC_COS6 0.19134172f
#define SC_COS7 0.09754516f

/* The odd half of the transform, which is its own inverse. */
SC_INLINE void
sc_dct_odd (float a, float b, float c, float d, float out[4])
{
  out[0] = sc_fma (SC_COS1, a, sc_fma (SC_COS3, b, sc_fma (SC_COS5, c, SC_COS7 * d)));
  out[1] = sc_fma (SC_COS3, a, sc_fma (-SC_COS7, b, sc_fma (-SC_COS1, c, -SC_COS5 * d)));
  out[2] = sc_fma (SC_COS5, a, sc_fma (-SC_COS1, b, sc_fma (SC_COS7, c, SC_COS3 * d)));
  out[3] = sc_fma (SC_COS7, a, sc_fma (-SC_COS5, b, sc_fma (SC_COS3, c, -SC_COS1 * d)));
}

/* The orthonormal DCT-II, in place. */
SC_INLINE void
sc_dct_forward (float v[SC_DCT_SIDE])
{
  float sum[4] = { v[0] + v[7], v[1] + v[6], v[2] + v[5], v[3] + v[4] }, odd[4];
  float outer = sum[0] + sum[3], inner = sum[1] + sum[2], wide = sum[0] - sum[3],
        narrow = sum[1] - sum[2];

  sc_dct_odd (v[0] - v[7], v[1] - v[6], v[2] - v[5], v[3] - v[4], odd);
  v[0] = SC_COS4 * (outer + inner);
  v[4] = SC_COS4 * (outer - inner);
  v[2] = sc_fma (SC_COS2, wide, SC_COS6 * narrow);
  v[6] = sc_fma (SC_COS6, wide, -SC_COS2 * narrow);
  SC_UNROLL
  for (int i = 0; i < 4; i++)
    v[2 * i + 1] = odd[i];
}

SC_INLINE void
sc_dct_inverse (float v[SC_DCT_SIDE])
{
  float outer = SC_COS4 * (v[0] + v[4]), inner = SC_COS4 * (v[0] - v[4]);
  float wide = sc_fma (SC_COS2, v[2], SC_COS6 * v[6]),
        narrow = sc_fma (SC_COS6, v[2], -SC_COS2 * v[6]);
  float even[4] = { outer + wide, inner + narrow, inner - narrow, outer - wide }, odd[4];

  sc_dct_odd (v[1], v[3], v[5], v[7], odd);
  SC_UNROLL
  for (int i = 0; i < 4; i++)
    {
      v[i] = even[i] + odd[i];
      v[7 - i] = even[i] - odd[i];
    }
}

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
sc_to_opponent_at (const ScOpponentJob *job, int x, int y)
{
  ptrdiff_t pixel = sc_index (x, y, job->width);
  ScColor color = sc_color_at (&job->from, pixel);

  sc_to_opponent (color.v, job->from.channels);
  SC_UNROLL
  for (int c = 0; c < 3; c++)
    job->to.plane[c][pixel] = color.v[c];
}

/* How much clipping at 0 has raised a noisy value whose mean is now `mean`. The curve fits the
 * inverse of a clipped Gaussian's mean to 0.002 sigma. */
SC_INLINE float
sc_clipping_bias (float mean, float sigma)
{
  return 0.399f * sigma
         * sc_exp_minus (2.32f * sc_maxf (mean / sc_maxf (sigma, 1e-6f) - 0.399f, 0.0f));
}

SC_INLINE void
sc_from_opponent_at (const ScOpponentJob *job, int x, int y)
{
  ptrdiff_t pixel = sc_index (x, y, job->width);
  ScColor color = sc_color_at (&job->from, pixel);

  sc_from_opponent (color.v, job->from.channels);
  SC_UNROLL
  for (int c = 0; c < 3; c++)
    {
      float value = color.v[c];
      job->to.plane[c][pixel] = sc_clampf (
          value
              + copysignf (sc_clipping_bias (sc_minf (value, 255.0f - value), job->clipped_sigma),
                           value - 127.5f),
          0.0f, 255.0f);
    }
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
