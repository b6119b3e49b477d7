#pragma once

#include "gpu/core/portable-math.h"
#include "gpu/cut/energy.h"
#include "gpu/pixels/pixels-math.h"

#define SC_CAPACITY_ONE 32.0f
#define SC_COLOR_FLOOR (0.01f * (5.0f / 256.0f) * (5.0f / 256.0f) * (5.0f / 256.0f))
#define SC_SQRT2 1.41421356f

SC_INLINE int16_t
sc_feature_of (float lab, int channel)
{
  const float gain[4] = { 2.55f * SC_FEATURE_ONE, 5.1f * SC_FEATURE_ONE, 5.1f * SC_FEATURE_ONE,
                          0.0f };

  return (int16_t) sc_round (sc_clampf (lab * gain[channel], -SC_FEATURE_LIMIT, SC_FEATURE_LIMIT));
}

SC_INLINE void
sc_features_at (const ScFeaturesJob *job, int x, int y)
{
  ptrdiff_t pixel = sc_index (x, y, job->width);
  ScColor lab = sc_lattice_lookup (job->to_lab, sc_color_at (&job->image, pixel));
  ScFeature feature;

  SC_UNROLL
  for (int c = 0; c < 4; c++)
    feature.v[c] = sc_feature_of (lab.v[c], c);
  job->features[pixel] = feature;
}

SC_INLINE float
sc_feature_distance2 (const ScFeature *one, const ScFeature *other)
{
  float dl = (float) (one->v[0] - other->v[0]), da = (float) (one->v[1] - other->v[1]),
        db = (float) (one->v[2] - other->v[2]);

  return dl * dl + da * da + db * db;
}

/* Squared differences along the pixel's stored edges; -1 where an edge leaves the image. */
SC_INLINE void
sc_edge_contrasts (const ScFeature *features, int width, int height, int x, int y,
                   float contrast[SC_STORED_EDGES])
{
  ScFeature own = features[sc_index (x, y, width)];

  SC_UNROLL
  for (int edge = 0; edge < SC_STORED_EDGES; edge++)
    {
      int to_x = x + sc_direction_x (edge), to_y = y + sc_direction_y (edge);
      gboolean inside = sc_inside (to_x, to_y, width, height);
      ScFeature other = inside ? features[sc_index (to_x, to_y, width)] : own;

      contrast[edge] = inside ? sc_feature_distance2 (&own, &other) : -1.0f;
    }
}

SC_INLINE void
sc_measure_at (const ScMeasureJob *job, int x, int y, ScFeatureStats *stats)
{
  ScFeature own = job->features[sc_index (x, y, job->width)];
  float contrast[SC_STORED_EDGES], sum = 0.0f;

  sc_edge_contrasts (job->features, job->width, job->height, x, y, contrast);
  SC_UNROLL
  for (int edge = 0; edge < SC_STORED_EDGES; edge++)
    sum += sc_maxf (contrast[edge], 0.0f);
  stats->contrast += (long long) sum;

  SC_UNROLL
  for (int c = 0; c < 3; c++)
    {
      stats->low[c] = sc_min (stats->low[c], own.v[c]);
      stats->high[c] = sc_max (stats->high[c], own.v[c]);
    }
}

SC_INLINE ScFeatureStats
sc_merge_stats (ScFeatureStats one, ScFeatureStats other)
{
  one.contrast += other.contrast;
  SC_UNROLL
  for (int c = 0; c < 3; c++)
    {
      one.low[c] = sc_min (one.low[c], other.low[c]);
      one.high[c] = sc_max (one.high[c], other.high[c]);
    }
  return one;
}

SC_INLINE int32_t
sc_capacity (const ScCapacitiesJob *job, int edge, float contrast)
{
  float weight = edge % 2 == 0 ? SC_CAPACITY_ONE : SC_CAPACITY_ONE / SC_SQRT2;
  float capacity = job->strength * weight * sc_exp_minus (fabsf (contrast) * job->inverse_contrast)
                   + job->least * weight;

  /* A choice between floats here would keep the loop from vectorising. */
  return sc_min ((int32_t) (capacity + 0.5f), SC_MAX_CAPACITY) * (contrast >= 0.0f);
}

SC_INLINE void
sc_capacities_at (const ScCapacitiesJob *job, int x, int y)
{
  float contrast[SC_STORED_EDGES];
  ScEdges edges;

  sc_edge_contrasts (job->features, job->width, job->height, x, y, contrast);
  SC_UNROLL
  for (int edge = 0; edge < SC_STORED_EDGES; edge++)
    edges.to[edge] = sc_capacity (job, edge, contrast[edge]);
  job->edges[sc_index (x, y, job->width)] = edges;
}

SC_INLINE int
sc_color_bin (const ScColorBins *bins, ScFeature feature)
{
  int bin = 0;

  SC_UNROLL
  for (int c = 0; c < 3; c++)
    bin = bin * bins->bins[c]
          + (int) ((unsigned) (feature.v[c] - bins->origin[c]) / SC_COLOR_BIN_WIDTH);
  return bin;
}

/* The label whose histogram the pixel joins. */
SC_INLINE int
sc_sample_label (const ScCountColorsJob *job, int x, int y)
{
  ptrdiff_t pixel = sc_index (x, y, job->width);
  int label = job->seeds[pixel];

  if (label == SC_SEED_NONE && job->mask != NULL)
    label = job->mask[pixel] == SC_OPINION_OBJECT       ? SC_SEED_OBJECT
            : job->mask[pixel] == SC_OPINION_BACKGROUND ? SC_SEED_BACKGROUND
                                                        : SC_SEED_NONE;
  if (label == SC_SEED_NONE
      && !sc_inside (x - job->frame, y - job->frame, job->width - 2 * job->frame,
                     job->height - 2 * job->frame))
    label = SC_SEED_BACKGROUND;
  if (label != SC_SEED_OBJECT && label != SC_SEED_BACKGROUND)
    return SC_SEED_NONE;
  return sc_is_transparent (job->alpha, pixel) ? SC_SEED_NONE : label;
}

SC_INLINE ptrdiff_t
sc_sample_slot (const ScCountColorsJob *job, int x, int y, int label)
{
  return (label - 1) * sc_count_color_bins (&job->bins)
         + sc_color_bin (&job->bins, job->features[sc_index (x, y, job->width)]);
}

SC_INLINE float
sc_color_blur_weight (int tap)
{
  return tap == 0 ? 6.0f / 16 : tap == 1 || tap == -1 ? 4.0f / 16 : 1.0f / 16;
}

SC_INLINE void
sc_blur_colors_at (const ScBlurColorsJob *job, int x, int y)
{
  const int *bins = job->bins.bins;
  int position = job->axis == 2 ? x : job->axis == 1 ? y % bins[1] : y / bins[1] % bins[0];
  int length = job->axis == 2 ? bins[2] : job->axis == 1 ? bins[1] : bins[0];
  ptrdiff_t stride = job->axis == 2 ? 1 : job->axis == 1 ? bins[2] : bins[1] * bins[2];
  ptrdiff_t bin = sc_index (x, y, job->width);
  float sum = 0.0f;

  SC_UNROLL
  for (int tap = -2; tap <= 2; tap++)
    if (position + tap >= 0 && position + tap < length)
      sum += sc_color_blur_weight (tap)
             * (job->axis == 0 ? (float) job->counts[bin + tap * stride]
                               : job->from[bin + tap * stride]);
  job->to[bin] = sum;
}

SC_INLINE void
sc_color_ratio_at (const ScColorRatioJob *job, int x, int y)
{
  ptrdiff_t bin = sc_index (x, y, job->width);
  float object = job->blurred[bin] / sc_maxf ((float) job->totals[0], 1.0f);
  float background = job->blurred[bin + (ptrdiff_t) job->width * job->height]
                     / sc_maxf ((float) job->totals[1], 1.0f);

  job->log_ratio[bin] = sc_log ((object + SC_COLOR_FLOOR) / (background + SC_COLOR_FLOOR));
}
