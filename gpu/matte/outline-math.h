/* Exact Euclidean distances to the outline, as far as they matter, and growing by them. */
#pragma once

#include "gpu/matte/matte-ops.h"
#include "gpu/pixels/pixels-math.h"

SC_INLINE int
sc_is_object (const ScSides *sides, ptrdiff_t pixel)
{
  return (sides->cut[pixel] != 0) != sides->invert;
}

SC_INLINE int
sc_is_across (const ScSides *sides, ptrdiff_t pixel, int object)
{
  return sc_is_object (sides, pixel) != object && !sc_is_transparent (sides->alpha, pixel);
}

SC_INLINE int
sc_is_near_outline (const ScTiles *tiles, int x, int y)
{
  return tiles->sides[sc_index (x / SC_EDGE_TILE, y / SC_EDGE_TILE, tiles->across)]
         == SC_BOTH_SIDES;
}

SC_INLINE void
sc_survey_tiles_at (const ScSurveyTilesJob *job, int x, int y)
{
  uint8_t sides = 0;

  for (int row = y * SC_EDGE_TILE; row < sc_min ((y + 1) * SC_EDGE_TILE, job->image_height); row++)
    for (int column = x * SC_EDGE_TILE; column < sc_min ((x + 1) * SC_EDGE_TILE, job->image_width);
         column++)
      {
        ptrdiff_t pixel = sc_index (column, row, job->image_width);

        sides |= job->matte != NULL ? (job->matte[pixel] > 0.0f) | (job->matte[pixel] < 1.0f) << 1
                                    : 2 - sc_is_object (&job->sides, pixel);
      }
  job->to[sc_index (x, y, job->width)] = sides;
}

SC_INLINE void
sc_spread_tiles_at (const ScSpreadTilesJob *job, int x, int y)
{
  int reach = sc_div_up (job->reach, SC_EDGE_TILE);
  uint8_t sides = 0;

  for (int row = sc_max (y - reach, 0); row <= sc_min (y + reach, job->height - 1); row++)
    for (int column = sc_max (x - reach, 0); column <= sc_min (x + reach, job->width - 1); column++)
      sides |= job->from[sc_index (column, row, job->width)];
  job->to[sc_index (x, y, job->width)] = sides;
}

SC_INLINE void
sc_measure_columns_at (const ScMeasureColumnsJob *job, int x, int y)
{
  ptrdiff_t pixel = sc_index (x, y, job->width);
  int object = sc_is_object (&job->sides, pixel),
      distance = sc_is_near_outline (&job->tiles, x, y) ? 1 : job->reach + 1;

  while (distance <= job->reach
         && !(y >= distance
              && sc_is_across (&job->sides, sc_index (x, y - distance, job->width), object))
         && !(y + distance < job->height
              && sc_is_across (&job->sides, sc_index (x, y + distance, job->width), object)))
    distance++;
  job->vertical[pixel] = (uint8_t) distance;
}

SC_INLINE void
sc_measure_rows_at (const ScMeasureRowsJob *job, int x, int y)
{
  ptrdiff_t pixel = sc_index (x, y, job->width);
  int object = sc_is_object (&job->sides, pixel), best = job->reach * job->reach + 1;

  for (int dx = sc_is_near_outline (&job->tiles, x, y) ? 0 : best;
       dx <= job->reach && dx * dx < best; dx++)
    {
      SC_UNROLL
      for (int way = -1; way <= 1; way += 2)
        {
          ptrdiff_t other = sc_index (sc_clamp (x + way * dx, 0, job->width - 1), y, job->width);
          int dy = sc_is_across (&job->sides, other, object)     ? 0
                   : sc_is_object (&job->sides, other) == object ? job->vertical[other]
                                                                 : job->reach + 1;
          best = sc_min (best, dx * dx + dy * dy);
        }
    }
  job->distance2[pixel] = (uint16_t) (best > job->reach * job->reach ? SC_FAR : best);
}

SC_INLINE void
sc_grow_mask_at (const ScGrowMaskJob *job, int x, int y)
{
  ptrdiff_t pixel = sc_index (x, y, job->width);
  int reached = job->grow != 0 && job->distance2[pixel] <= job->grow * job->grow;
  int object = reached ? job->grow > 0 : sc_is_object (&job->sides, pixel);

  job->mask[pixel] = object && !sc_is_transparent (job->sides.alpha, pixel) ? 255 : 0;
}

SC_INLINE void
sc_grow_matte_at (const ScGrowMatteJob *job, int x, int y)
{
  float value = job->from[sc_index (x, y, job->width)];
  int steps = !sc_is_near_outline (&job->tiles, x, y) ? 0 : job->grow > 0 ? job->grow : -job->grow;

  for (int step = -steps; step <= steps; step++)
    {
      ptrdiff_t other = sc_index (sc_clamp (x + step * job->dx, 0, job->width - 1),
                                  sc_clamp (y + step * job->dy, 0, job->height - 1), job->width);
      if (!sc_is_transparent (job->alpha, other))
        value =
            job->grow > 0 ? sc_maxf (value, job->from[other]) : sc_minf (value, job->from[other]);
    }
  job->to[sc_index (x, y, job->width)] = value;
}
