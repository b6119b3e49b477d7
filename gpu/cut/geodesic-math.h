/* Geodesic distances on the coarse grid, in integers. */
#pragma once

#include "gpu/cut/energy-math.h"

#define SC_DISTANCE_ONE 16.0f
#define SC_CONTRAST_COST 400.0f
#define SC_FEATURE_BLUR_RADIUS 6
/* About one clear edge away, or across a fifth of a plain image. */
#define SC_REMOTE (600.0f * SC_DISTANCE_ONE)

/* Two rounds of four sweeps: down, up, right and left. */
#define SC_SWEEPS 8

/* A Gaussian of sigma 2. */
SC_INLINE float
sc_feature_blur_weight (int tap)
{
  const float weight[SC_FEATURE_BLUR_RADIUS + 1] = { 0.199676f, 0.176213f, 0.121109f, 0.064825f,
                                                     0.027023f, 0.008773f, 0.002218f };

  return weight[tap < 0 ? -tap : tap];
}

SC_INLINE void
sc_blur_features_at (const ScBlurFeaturesJob *job, int x, int y)
{
  float sum[4] = { 0.0f, 0.0f, 0.0f, 0.0f };
  ScFeature blurred;

  SC_UNROLL
  for (int tap = -SC_FEATURE_BLUR_RADIUS; tap <= SC_FEATURE_BLUR_RADIUS; tap++)
    {
      ScFeature feature =
          job->from[sc_index (sc_clamp (x + tap * job->dx, 0, job->width - 1),
                              sc_clamp (y + tap * job->dy, 0, job->height - 1), job->width)];
      for (int c = 0; c < 4; c++)
        sum[c] += sc_feature_blur_weight (tap) * (float) feature.v[c];
    }
  for (int c = 0; c < 4; c++)
    blurred.v[c] = (int16_t) sc_round (sum[c]);
  job->to[sc_index (x, y, job->width)] = blurred;
}

SC_INLINE void
sc_step_costs_at (const ScStepCostsJob *job, int x, int y)
{
  float contrast[SC_STORED_EDGES];
  ScEdges costs;

  sc_edge_contrasts (job->features, job->width, job->height, x, y, contrast);
  SC_UNROLL
  for (int edge = 0; edge < SC_STORED_EDGES; edge++)
    {
      float length2 = edge % 2 == 0 ? 1.0f : 2.0f;
      costs.to[edge] = sc_round (
          SC_DISTANCE_ONE
          * sqrtf (length2
                   + SC_CONTRAST_COST * sc_maxf (contrast[edge], 0.0f) * job->inverse_contrast));
    }
  job->edges[sc_index (x, y, job->width)] = costs;
}

/* A cell takes every label under it, so a thin stroke survives. */
SC_INLINE void
sc_shrink_seeds_at (const ScShrinkSeedsJob *job, int x, int y)
{
  ScRect cell =
      sc_cell_footprint (x, y, job->width, job->height, job->from_width, job->from_height);
  uint8_t labels = 0;

  for (int row = 0; row < cell.height; row++)
    for (int column = 0; column < cell.width; column++)
      labels |= job->from[sc_index (cell.x + column, cell.y + row, job->from_width)];
  job->to[sc_index (x, y, job->width)] = labels;
}

SC_INLINE int32_t *
sc_distance_field (const ScGeodesicJob *job, int field)
{
  return job->distances + (ptrdiff_t) field * job->width * job->height;
}

SC_INLINE void
sc_start_distances_at (const ScGeodesicJob *job, int x, int y)
{
  ptrdiff_t cell = sc_index (x, y, job->width);

  sc_distance_field (job, SC_FIELD_OBJECT)[cell] =
      job->seeds[cell] & SC_SEED_OBJECT ? 0 : SC_UNREACHED;
  sc_distance_field (job, SC_FIELD_BACKGROUND)[cell] =
      job->seeds[cell] & SC_SEED_BACKGROUND ? 0 : SC_UNREACHED;
  sc_distance_field (job, SC_FIELD_FRAME)[cell] =
      sc_inside (x - 1, y - 1, job->width - 2, job->height - 2) ? SC_UNREACHED : 0;
}

/* The cost of stepping from a cell in `direction`; SC_UNREACHED out of the grid. */
SC_INLINE int32_t
sc_step_cost (const ScGeodesicJob *job, int x, int y, int direction)
{
  int to_x = x + sc_direction_x (direction), to_y = y + sc_direction_y (direction);

  if (!sc_inside (to_x, to_y, job->width, job->height))
    return SC_UNREACHED;
  return job
      ->costs[direction < SC_STORED_EDGES ? sc_index (x, y, job->width)
                                          : sc_index (to_x, to_y, job->width)]
      .to[direction % SC_STORED_EDGES];
}

/* The frame acts as a background stroke that lies some way off, or as the only one. */
SC_INLINE void
sc_compare_distances_at (const ScGeodesicJob *job, int x, int y)
{
  ptrdiff_t cell = sc_index (x, y, job->width);
  int32_t frame_offset = *job->median < SC_UNREACHED ? *job->median / 2 : 0;
  float object = (float) sc_distance_field (job, SC_FIELD_OBJECT)[cell];
  float background = (float) sc_min (sc_distance_field (job, SC_FIELD_BACKGROUND)[cell],
                                     sc_distance_field (job, SC_FIELD_FRAME)[cell] + frame_offset);

  job->nearness[cell] = (background - object) / sc_maxf (background + object, 1.0f);
  for (int field = SC_FIELD_OBJECT; field <= SC_FIELD_BACKGROUND && job->remoteness != NULL;
       field++)
    job->remoteness[sc_index (x, field * job->height + y, job->width)] =
        sc_minf ((float) sc_distance_field (job, field)[cell] / SC_REMOTE, 1.0f);
}
