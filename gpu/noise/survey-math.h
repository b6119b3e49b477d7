#pragma once

#include "gpu/noise/noise-ops.h"
#include "gpu/noise/opponent.h"
#include "gpu/noise/transform.h"
#include "gpu/pixels/pixels-math.h"

/* The first image pixel under a pixel of the mosaic, along one axis. */
SC_INLINE int
sc_mosaic_source (const ScMosaicJob *job, int at, int mosaic_size, int image_size)
{
  int corner = at / job->side * (image_size / job->factor - job->side)
               / sc_max (mosaic_size / job->side - 1, 1);

  return (corner + at % job->side) * job->factor;
}

SC_INLINE void
sc_mosaic_at (const ScMosaicJob *job, int x, int y)
{
  int left = sc_mosaic_source (job, x, job->width, job->image_width);
  int top = sc_mosaic_source (job, y, job->height, job->image_height);
  float sum[3] = { 0.0f, 0.0f, 0.0f }, flaws = 0.0f, count = (float) (job->factor * job->factor);

  for (int row = top; row < top + job->factor; row++)
    for (int column = left; column < left + job->factor; column++)
      {
        ptrdiff_t pixel = sc_index (column, row, job->image_width);

        flaws += sc_is_transparent (job->alpha, pixel) ? SC_HIDDEN_FLAW : 0.0f;
        SC_UNROLL
        for (int c = 0; c < 3; c++)
          {
            float value = job->image.plane[c][pixel];

            flaws += (float) ((value <= 0.0f) | (value >= 255.0f));
            sum[c] += value;
          }
      }
  sc_to_opponent (sum, job->image.channels);
  job->mosaic[sc_index (x, y, job->width)] = flaws / (3.0f * count);
  SC_UNROLL
  for (int c = 0; c < 3; c++)
    if (c < job->image.channels)
      job->mosaic[sc_index (x, (c + 1) * job->height + y, job->width)] = sum[c] / count;
}

SC_INLINE void
sc_bands_at (const ScBandsJob *job, int x, int y)
{
  float block[SC_DCT_SIDE][SC_DCT_SIDE];
  ScBands bands = { { 0.0f } };

  SC_UNROLL
  for (int row = 0; row < SC_DCT_SIDE; row++)
    {
      SC_UNROLL
      for (int i = 0; i < SC_DCT_SIDE; i++)
        block[row][i] = job->plane[sc_index (SC_DCT_SIDE * x + i, SC_DCT_SIDE * y + row,
                                             SC_DCT_SIDE * job->width)];
      sc_dct_forward (block[row]);
    }
  SC_UNROLL
  for (int u = 0; u < SC_DCT_SIDE; u++)
    {
      float column[SC_DCT_SIDE];

      SC_UNROLL
      for (int v = 0; v < SC_DCT_SIDE; v++)
        column[v] = block[v][u];
      sc_dct_forward (column);
      SC_UNROLL
      for (int v = 0; v < SC_DCT_SIDE; v++)
        {
          int band = sc_noise_band (u, v);

          bands.band[band] +=
              band == 0 ? column[v] / SC_DCT_SIDE
                        : column[v] * column[v] * (1.0f / (float) sc_noise_band_size (band));
        }
    }
  job->blocks[sc_index (x, y, job->width)] = bands;
}
