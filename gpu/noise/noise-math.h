/* What noise.c measures in each block. */
#pragma once

#include "gpu/noise/noise-ops.h"
#include "gpu/noise/opponent.h"
#include "gpu/noise/transform.h"
#include "gpu/pixels/pixels-math.h"

/* Reads one pixel of the reduced image in opponent colour, and notes what spoils it. */
SC_INLINE ScColor
sc_block_sample (const ScBlockEnergyJob *job, int x, int y, int *clipped, int *hidden)
{
  ScColor sum = sc_color (0.0f, 0.0f, 0.0f);

  for (int row = y; row < y + job->factor; row++)
    for (int column = x; column < x + job->factor; column++)
      {
        ptrdiff_t pixel = sc_index (column, row, job->image_width);
        *hidden |= sc_is_transparent (job->alpha, pixel);
        SC_UNROLL
        for (int c = 0; c < 3; c++)
          {
            float value = job->image.plane[c][pixel];
            *clipped += (value <= 0.0f) | (value >= 255.0f);
            sum.v[c] += value;
          }
      }
  sc_to_opponent (sum.v, job->image.channels);
  return sum;
}

/* Returns the mean energy of the block's 28 high frequencies, and adds that of its 35 low ones to
 * `detail`. Ranking blocks by the one does not bias the other. */
SC_INLINE float
sc_split_energy (float block[SC_DCT_SIDE][SC_DCT_SIDE], float *detail)
{
  float high = 0.0f;

  SC_UNROLL
  for (int row = 0; row < SC_DCT_SIDE; row++)
    sc_dct_forward (block[row]);
  SC_UNROLL
  for (int u = 0; u < SC_DCT_SIDE; u++)
    {
      float column[SC_DCT_SIDE];
      SC_UNROLL
      for (int v = 0; v < SC_DCT_SIDE; v++)
        column[v] = block[v][u];
      sc_dct_forward (column);
      SC_UNROLL
      for (int v = u == 0; v < SC_DCT_SIDE; v++)
        if (u + v < SC_DCT_SIDE)
          *detail += column[v] * column[v] / 35.0f;
        else
          high += column[v] * column[v] / 28.0f;
    }
  return high;
}

/* A GPU reserves the largest stack for all of its threads. So the block stays in registers: it has
 * one channel at a time, and samples are shifted into its rows. */
SC_INLINE void
sc_block_energy_at (const ScBlockEnergyJob *job, int x, int y)
{
  int reach = SC_DCT_SIDE * job->factor, hidden = 0;
  int left = (int) ((int64_t) x * (job->image_width - reach) / sc_max (job->width - 1, 1));
  int top = (int) ((int64_t) y * (job->image_height - reach) / sc_max (job->height - 1, 1));
  ScBlockEnergy energy = { 0.0f, 0.0f, 0 };

  for (int c = 0; c < job->image.channels; c++)
    {
      float block[SC_DCT_SIDE][SC_DCT_SIDE] = { { 0.0f } };

      energy.clipped = 0;
      SC_UNROLL
      for (int row = 0; row < SC_DCT_SIDE; row++)
        for (int column = 0; column < SC_DCT_SIDE; column++)
          {
            ScColor sample = sc_block_sample (job, left + column * job->factor,
                                              top + row * job->factor, &energy.clipped, &hidden);

            SC_UNROLL
            for (int i = 1; i < SC_DCT_SIDE; i++)
              block[row][i - 1] = block[row][i];
            block[row][SC_DCT_SIDE - 1] = (c == 0   ? sample.v[0]
                                           : c == 1 ? sample.v[1]
                                                    : sample.v[2])
                                          / (float) (job->factor * job->factor);
          }
      energy.noise += sc_split_energy (block, &energy.detail) / (float) job->image.channels;
    }
  energy.detail = hidden ? -1.0f : energy.detail;
  job->blocks[sc_index (x, y, job->width)] = energy;
}
