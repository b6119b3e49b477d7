/* The per-pixel steps round the filter. */
#pragma once

#include "gpu/bm3d/bm3d-ops.h"
#include "gpu/noise/clipping.h"
#include "gpu/noise/opponent.h"
#include "gpu/pixels/pixels-math.h"

SC_INLINE void
sc_pad_at (const ScPadJob *job, int x, int y)
{
  ScColor color = sc_color_at (
      &job->image, sc_index (sc_mirror (x - SC_BM3D_PADDING, job->image_width),
                             sc_mirror (y - SC_BM3D_PADDING, job->image_height), job->image_width));

  sc_to_opponent (color.v, job->image.channels);
  SC_UNROLL
  for (int c = 0; c < 3; c++)
    job->padded.plane[c][sc_index (x, y, job->width)] = color.v[c];
}

SC_INLINE void
sc_unpad_at (const ScUnpadJob *job, int x, int y)
{
  ScColor color = sc_color_at (
      &job->padded, sc_index (x + SC_BM3D_PADDING, y + SC_BM3D_PADDING, job->padded_width));

  sc_from_opponent (color.v, job->image.channels);
  SC_UNROLL
  for (int c = 0; c < 3; c++)
    job->image.plane[c][sc_index (x, y, job->width)] =
        sc_unclip (color.v[c], color.v[c] < 127.5f ? job->sigma_at_black : job->sigma_at_white);
}

SC_INLINE void
sc_subtract_at (const ScSubtractJob *job, int x, int y)
{
  ptrdiff_t pixel = sc_index (x, y, job->width);

  job->to[pixel] =
      job->noisy[pixel] - (float) job->removed[pixel] / ((float) job->weights[pixel] * job->units);
}

/* The blur leaves out the coarse scale's highest frequencies, where its own ringing is. */
SC_INLINE void
sc_shortfall_at (const ScShortfallJob *job, int x, int y)
{
  float sum = 0.0f;

  SC_UNROLL
  for (int i = 0; i < 9; i++)
    {
      ptrdiff_t pixel = sc_index (sc_clamp (x + i % 3 - 1, 0, job->width - 1),
                                  sc_clamp (y + i / 3 - 1, 0, job->height - 1), job->width);

      sum += (i % 3 == 1 ? 0.5f : 0.25f) * (i / 3 == 1 ? 0.5f : 0.25f)
             * (job->coarse[pixel] - job->reduced[pixel]);
    }
  job->to[sc_index (x, y, job->width)] = sum;
}

/* Bilinear, for the four pixels under one of `half`. */
SC_INLINE void
sc_add_enlarged_at (const ScAddEnlargedJob *job, int x, int y)
{
  const float *near = job->half + sc_index (0, y, job->width);

  SC_UNROLL
  for (int i = 0; i < 4; i++)
    {
      int beside = sc_clamp (x + i % 2 * 2 - 1, 0, job->width - 1);
      const float *far =
          job->half + sc_index (0, sc_clamp (y + i / 2 * 2 - 1, 0, job->height - 1), job->width);

      job->to[sc_index (2 * x + i % 2, 2 * y + i / 2, 2 * job->width)] += sc_mix (
          sc_mix (near[x], near[beside], 0.25f), sc_mix (far[x], far[beside], 0.25f), 0.25f);
    }
}
