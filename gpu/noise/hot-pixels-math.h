#pragma once

#include "gpu/noise/noise-ops.h"

/* A hot sample lies this many times its neighbours' range beyond it, and then this many levels. */
#define SC_HOT_RANGES 2.0f
#define SC_HOT_LEVELS 12.0f

/* The highest and the lowest neighbour are left out, as they may be hot themselves. A line that
 * runs off the image is like such a pair, so along the border they stay in. */
SC_INLINE void
sc_hot_pixels_at (const ScHotPixelsJob *job, int x, int y)
{
  float own = job->from[sc_index (x, y, job->width)], sum = 0.0f;
  float highest = -INFINITY, high = -INFINITY, lowest = INFINITY, low = INFINITY;
  int count = 0;

  SC_UNROLL
  for (int i = 0; i < 9; i++)
    if (i != 4 && sc_inside (x + i % 3 - 1, y + i / 3 - 1, job->width, job->height))
      {
        float value = job->from[sc_index (x + i % 3 - 1, y + i / 3 - 1, job->width)];

        high = sc_maxf (high, sc_minf (highest, value));
        highest = sc_maxf (highest, value);
        low = sc_minf (low, sc_maxf (lowest, value));
        lowest = sc_minf (lowest, value);
        sum += value;
        count++;
      }

  float top = count == 8 ? high : highest, bottom = count == 8 ? low : lowest;
  float reach = SC_HOT_RANGES * (top - bottom) + SC_HOT_LEVELS;

  job->to[sc_index (x, y, job->width)] = count > 2 && (own > top + reach || own < bottom - reach)
                                             ? (sum - highest - lowest) / (float) (count - 2)
                                             : own;
}
