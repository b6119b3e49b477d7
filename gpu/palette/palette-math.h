#pragma once

#include "gpu/palette/palette-ops.h"
#include "gpu/pixels/pixels-math.h"

/* How much the grain of a dithered mix counts against it, beside its colour error. */
#define SC_GRAIN_COST 0.1f

/* Lab's chroma shrinks as it grows, as in CIEDE2000, which tells vivid colours apart less well. */
SC_INLINE ScColor
sc_palette_feature (const ScColor *to_lab, ScColor color)
{
  if (to_lab == NULL)
    return color;

  ScColor lab = sc_lattice_lookup (to_lab, color);
  float gain =
      2.55f * 1.2f / sqrtf (1.0f + 0.06f * sqrtf (lab.v[1] * lab.v[1] + lab.v[2] * lab.v[2]));
  return sc_color (2.55f * lab.v[0], gain * lab.v[1], gain * lab.v[2]);
}

SC_INLINE float
sc_feature_distance (ScMetric metric, const float one[3], const float other[3])
{
  return sc_metric_term (metric, one[0] - other[0]) + sc_metric_term (metric, one[1] - other[1])
         + sc_metric_term (metric, one[2] - other[2]);
}

/* Returns 0 once the table is past its limit. */
SC_INLINE int
sc_add_to_cell (const ScFillCellsJob *job, const ScCell *addition)
{
  ScSum mask = ((ScSum) 1 << job->slot_bits) - 1;

  for (ScSum slot = addition->key * 0x9e3779b97f4a7c15ull >> (64 - job->slot_bits);;
       slot = (slot + 1) & mask)
    {
      ScCell *cell = &job->table[slot];
      ScSum key = sc_atomic_load (&cell->key);

      if (key != addition->key && sc_atomic_load (job->n_cells) > job->limit)
        return 0;
      if (key == 0 && (key = sc_atomic_claim (&cell->key, addition->key)) == 0)
        sc_atomic_add (job->n_cells, 1);
      else if (key != addition->key)
        continue;

      sc_atomic_add (&cell->pixels, addition->pixels);
      for (int c = 0; c < 3; c++)
        sc_atomic_add (&cell->sum[c], addition->sum[c]);
      return 1;
    }
}

SC_INLINE void
sc_fill_cells (const ScFillCellsJob *job, int first, int end)
{
  ScCell run = { 0, 0, { 0, 0, 0 } };

  if (sc_atomic_load (job->n_cells) > job->limit)
    return;
  for (int pixel = first; pixel < end; pixel++)
    {
      if (sc_is_transparent (job->alpha, pixel))
        continue;

      ScCell own = { 0, 1, { 0, 0, 0 } };
      SC_UNROLL
      for (int c = 0; c < 3; c++)
        {
          float value = sc_clampf (job->image.plane[c][pixel], 0.0f, 255.0f);
          own.sum[c] = (uint32_t) sc_round ((job->whole_levels ? (float) sc_round (value) : value)
                                            * SC_LEVEL_ONE);
          own.key = own.key << 16 | own.sum[c] >> job->shift;
        }
      if (++own.key == run.key)
        {
          run.pixels++;
          SC_UNROLL
          for (int c = 0; c < 3; c++)
            run.sum[c] += own.sum[c];
          continue;
        }
      if (run.key != 0 && !sc_add_to_cell (job, &run))
        return;
      run = own;
    }
  if (run.key != 0)
    sc_add_to_cell (job, &run);
}

SC_INLINE void
sc_list_cells (const ScListCellsJob *job, int first, int end)
{
  for (int slot = first; slot < end; slot++)
    if (job->table[slot].key != 0)
      job->list[sc_atomic_add (job->n_listed, 1)] = job->table[slot];
}

SC_INLINE void
sc_flush_tally (ScTally *to, ScTally *run)
{
  sc_atomic_add (&to->weight, run->weight);
  SC_UNROLL
  for (int c = 0; c < 3; c++)
    {
      sc_atomic_add (&to->feature[c], run->feature[c]);
      sc_atomic_add (&to->color[c], run->color[c]);
    }
  sc_atomic_add (&to->error, run->error);
  sc_atomic_max (&to->worst, run->worst);
  memset (run, 0, sizeof *run);
}

/* Points are sorted along a space-filling curve, so neighbours mostly share their label. */
SC_INLINE void
sc_tally (const ScTallyJob *job, int first, int end)
{
  ScTally run;

  memset (&run, 0, sizeof run);
  for (int i = first; i < end; i++)
    {
      ScPoint point = job->points[i];
      int label = job->labels[i];
      float error = job->distances[i] * (float) point.weight;
      uint32_t bits;

      memcpy (&bits, &error, sizeof bits);
      ScSum rank = (ScSum) bits << 32 | (uint32_t) i;
      run.worst = rank > run.worst ? rank : run.worst;
      run.weight += point.weight;
      run.error += (ScSum) (error * SC_TALLY_ONE);
      SC_UNROLL
      for (int c = 0; c < 3; c++)
        {
          run.feature[c] += (int64_t) sc_round (point.feature[c] * SC_TALLY_ONE) * point.weight;
          run.color[c] += (int64_t) sc_round (point.color[c] * SC_TALLY_ONE) * point.weight;
          if (job->levels.weights != NULL)
            sc_atomic_add (
                &job->levels.weights[sc_index (
                    3 * label + c,
                    sc_round ((point.feature[c] - job->levels.low[c]) / job->levels.width[c]),
                    3 * job->n_clusters)],
                point.weight);
        }
      if (i + 1 == end || job->labels[i + 1] != label)
        sc_flush_tally (&job->tallies[label], &run);
    }
}

SC_INLINE void
sc_find_medians (const ScMediansJob *job, int first, int end)
{
  for (int i = first; i < end; i++)
    {
      ScTally *tally = &job->tallies[i / 3];
      ScSum below = 0, weight = tally->weight;
      int median = 0;

      for (int level = 0; level < SC_MEDIAN_LEVELS; level++)
        {
          below += job->levels.weights[sc_index (i, level, job->count)];
          median += 2 * below < weight;
        }
      tally->median[i % 3] = job->levels.low[i % 3] + (float) median * job->levels.width[i % 3];
    }
}

SC_INLINE void
sc_palette_features_at (const ScPaletteFeaturesJob *job, int x, int y)
{
  ptrdiff_t pixel = sc_index (x, y, job->width);
  ScColor feature = sc_palette_feature (job->to_lab, sc_color_at (&job->image, pixel));

  SC_UNROLL
  for (int c = 0; c < 3; c++)
    job->features.plane[c][pixel] = feature.v[c];
}

/* Roberts's R2 sequence: an ordered threshold with little structure at low frequencies. */
SC_INLINE float
sc_dither_threshold (int x, int y)
{
  return (float) (((uint32_t) x * 0xc13fa9a9u + (uint32_t) y * 0x91e10da5u) >> 8) / 16777216.0f;
}

/* Finds the neighbouring colour that mixes with `label` to the best match, and picks one of the two
 * in that proportion. */
SC_INLINE int
sc_dither (const ScPaintJob *job, ScColor feature, int label, float threshold)
{
  const float *own = job->centres + sc_index (0, label, 3);
  float best_gain = 0.0f, best_share = 0.0f;
  int best = label;

  for (int i = 0; i < SC_DITHER_PARTNERS; i++)
    {
      int partner = job->partners[sc_index (i, label, SC_DITHER_PARTNERS)];
      float along = 0.0f, length2 = 1e-12f;
      SC_UNROLL
      for (int c = 0; c < 3; c++)
        {
          float step = job->centres[sc_index (c, partner, 3)] - own[c];
          along += (feature.v[c] - own[c]) * step;
          length2 += step * step;
        }

      float share = sc_maxf (along / length2, 0.0f);
      float gain = share * along / (1.0f + SC_GRAIN_COST * sqrtf (length2));
      best = gain > best_gain ? partner : best;
      best_share = gain > best_gain ? share : best_share;
      best_gain = sc_maxf (gain, best_gain);
    }
  return threshold < best_share ? best : label;
}

SC_INLINE void
sc_paint_at (const ScPaintJob *job, int x, int y)
{
  ptrdiff_t pixel = sc_index (x, y, job->width);
  int label = job->labels[pixel];

  if (job->partners != NULL)
    label = sc_dither (job, sc_color_at (&job->features, pixel), label,
                       sc_dither_threshold (x, job->top + y));
  job->indices[pixel] = job->inks[label];
}

SC_INLINE void
sc_difference (const ScDifferenceJob *job, int first, int end)
{
  ScSum sum = 0;

  for (int pixel = first; pixel < end; pixel++)
    {
      ScColor one = sc_color_at (&job->image, pixel),
              other = sc_color_at (&job->entries, job->indices[pixel]);
      sum += sc_is_transparent (job->alpha, pixel)
                 ? 0
                 : sc_round (sc_feature_distance (SC_METRIC_L2, one.v, other.v) * SC_TALLY_ONE);
    }
  sc_atomic_add (job->sum, sum);
}
