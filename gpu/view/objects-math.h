/* The objects that are not selected, drawn from their ids. Ids cannot be averaged as layers are,
 * so a pixel of the frame takes four samples. */
#pragma once

#include "gpu/view/view-ops.h"

#define SC_TINT_OPACITY 56

SC_INLINE int
sc_sampled_texel (const ScAxisMap *map, int position, int quarter)
{
  return sc_clamp (
      (int) ((int64_t) (4 * (position + map->offset) + quarter) * (map->step / 4) >> 32), 0,
      map->size - 1);
}

SC_INLINE void
sc_sample_objects_at (const ScSampleObjectsJob *job, int x, int y)
{
  int shown = 0, count = 0;

  SC_UNROLL
  for (int i = 0; i < 4; i++)
    {
      int id =
          job->ids[sc_index (sc_sampled_texel (&job->across, x, 1 + i % 2 * 2),
                             sc_sampled_texel (&job->down, y, 1 + i / 2 * 2), job->across.size)];
      int is_shown = job->colors[id] != 0;

      shown = is_shown ? id : shown;
      count += is_shown;
    }

  ScObjectSample sample = { (uint16_t) shown, (uint16_t) (count * 255 / 4) };
  job->samples[sc_index (x, y, job->width)] = sample;
}

SC_INLINE void
sc_outline_objects_at (const ScOutlineObjectsJob *job, int x, int y)
{
  ScObjectSample own = job->samples[sc_index (x, y, job->width)];
  int id = own.id, strength = own.coverage * SC_TINT_OPACITY / 255;

  SC_UNROLL
  for (int side = 0; side < 4; side++)
    {
      int step = side % 2 == 0 ? -job->reach : job->reach;
      ScObjectSample next = job->samples[sc_index (
          sc_clamp (side < 2 ? x + step : x, 0, job->width - 1),
          sc_clamp (side < 2 ? y : y + step, 0, job->height - 1), job->width)];
      int change = sc_max (own.coverage - next.coverage, next.coverage - own.coverage);

      strength = sc_max (strength, own.id != 0 && next.id != 0 && own.id != next.id ? 255 : change);
      id = id != 0 ? id : next.id;
    }

  uint32_t rgb = job->colors[id];
  ScTexel paint = { { (uint8_t) (rgb >> 16), (uint8_t) (rgb >> 8), (uint8_t) rgb,
                      (uint8_t) strength } };
  job->coverage[sc_index (x, y, job->pitch)] = (uint8_t) own.coverage;
  job->paint[sc_index (x, y, job->pitch)] = paint;
}
