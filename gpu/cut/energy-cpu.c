#include "gpu/cut/geodesic-math.h"
#include "gpu/device/device-cpu.h"

SC_CPU_PER_PIXEL (features, ScFeaturesJob, sc_features_at)
SC_CPU_PER_PIXEL (capacities, ScEdgesJob, sc_capacities_at)
SC_CPU_PER_PIXEL (blur_colors, ScBlurColorsJob, sc_blur_colors_at)
SC_CPU_PER_PIXEL (color_ratio, ScColorRatioJob, sc_color_ratio_at)
SC_CPU_PER_PIXEL (blur_features, ScBlurFeaturesJob, sc_blur_features_at)
SC_CPU_PER_PIXEL (step_costs, ScEdgesJob, sc_step_costs_at)
SC_CPU_PER_PIXEL (shrink_seeds, ScShrinkSeedsJob, sc_shrink_seeds_at)
SC_CPU_PER_PIXEL (start_distances, ScGeodesicJob, sc_start_distances_at)
SC_CPU_PER_PIXEL (compare_distances, ScGeodesicJob, sc_compare_distances_at)
SC_CPU_PER_PIXEL (dissent, ScDeriveSeedsJob, sc_dissent_at)
SC_CPU_PER_PIXEL (box_seeds, ScDeriveSeedsJob, sc_box_seeds_at)
SC_CPU_PER_PIXEL (terminals, ScTerminalsJob, sc_terminals_at)

G_LOCK_DEFINE_STATIC (merging);

SC_VECTORIZED static void
measure_rows (const void *data, int first, int end)
{
  const ScMeasureJob job = *(const ScMeasureJob *) data;
  ScFeatureStats stats = sc_empty_stats ();

  for (int y = first; y < end; y++)
    for (int x = 0; x < job.width; x++)
      sc_measure_at (&job, x, y, &stats);

  G_LOCK (merging);
  *job.stats = sc_merge_stats (*job.stats, stats);
  G_UNLOCK (merging);
}

static void
measure (ScDevice *device, const ScMeasureJob *job)
{
  sc_cpu_run_rows (device, job->width, job->height, measure_rows, job);
}

static void
count_color_rows (const void *data, int first, int end)
{
  const ScCountColorsJob job = *(const ScCountColorsJob *) data;
  uint32_t totals[2] = { 0, 0 };

  for (int y = first; y < end; y++)
    for (int x = 0; x < job.width; x++)
      {
        int label = sc_sample_label (&job, x, y);
        if (label == SC_SEED_NONE)
          continue;
        __atomic_fetch_add (&job.counts[sc_sample_slot (&job, x, y, label)], 1, __ATOMIC_RELAXED);
        totals[label == SC_SEED_BACKGROUND]++;
      }
  for (int i = 0; i < 2; i++)
    __atomic_fetch_add (&job.totals[i], totals[i], __ATOMIC_RELAXED);
}

static void
count_colors (ScDevice *device, const ScCountColorsJob *job)
{
  sc_cpu_run_rows (device, job->width, job->height, count_color_rows, job);
}

/* Relaxes each cell from the three in the line before. With `source` constant, this folds into a
 * plain loop for each direction. */
SC_INLINE void
sweep (const ScGeodesicJob *job, int32_t *distance, int source)
{
  int dx = sc_direction_x (source), dy = sc_direction_y (source);
  int lines = dx == 0 ? job->height : job->width, length = dx == 0 ? job->width : job->height;

  for (int count = 1; count < lines; count++)
    for (int position = 0; position < length; position++)
      {
        int line = dx + dy < 0 ? count : lines - 1 - count;
        int x = dx == 0 ? position : line, y = dx == 0 ? line : position;
        int32_t best = distance[sc_index (x, y, job->width)];

        SC_UNROLL
        for (int turn = -1; turn <= 1; turn++)
          {
            int direction = (source + turn + SC_DIRECTIONS) % SC_DIRECTIONS;
            int32_t cost = sc_step_cost (job, x, y, direction);
            if (cost < SC_UNREACHED)
              best = sc_min (best,
                             cost
                                 + distance[sc_index (x + sc_direction_x (direction),
                                                      y + sc_direction_y (direction), job->width)]);
          }
        distance[sc_index (x, y, job->width)] = best;
      }
}

static int32_t
median (const int32_t *values, int count)
{
  int64_t found = 0;
  int rank = count / 2;

  for (int shift = 24; shift >= 0; shift -= 8)
    {
      int counts[256] = { 0 };
      for (int i = 0; i < count; i++)
        counts[values[i] >> shift & 255] += values[i] >> shift >> 8 == found;
      found = found << 8 | sc_pick_byte (counts, &rank);
    }
  return (int32_t) found;
}

SC_VECTORIZED static void
sweep_fields (const void *data, int first, int end)
{
  const ScGeodesicJob job = *(const ScGeodesicJob *) data;

  for (int field = first; field < end; field++)
    {
      int32_t *distance = sc_distance_field (&job, field);
      SC_UNROLL
      for (int i = 0; i < SC_SWEEPS; i++)
        sweep (&job, distance, sc_sweep_source (i));
      if (field == SC_FIELD_BACKGROUND)
        *job.median = median (distance, job.width * job.height);
    }
}

static void
geodesic (ScDevice *device, const ScGeodesicJob *job)
{
  start_distances (device, job);
  sc_cpu_run (device, SC_FIELDS, 1, sweep_fields, job);
  compare_distances (device, job);
}

const ScEnergyOps sc_energy_ops_cpu = {
  .features = features,
  .measure = measure,
  .capacities = capacities,
  .count_colors = count_colors,
  .blur_colors = blur_colors,
  .color_ratio = color_ratio,
  .blur_features = blur_features,
  .step_costs = step_costs,
  .shrink_seeds = shrink_seeds,
  .geodesic = geodesic,
  .dissent = dissent,
  .box_seeds = box_seeds,
  .terminals = terminals,
};
