#include "gpu/core/cpu.h"
#include "gpu/cut/divider-math.h"
#include "gpu/cut/features-cpu.h"
#include "gpu/cut/geodesic-cpu.h"
#include "gpu/cut/geodesic-math.h"
#include "gpu/cut/guide-math.h"

SC_CPU_PER_LONE_PIXEL (color_ratio, ScColorRatioJob, sc_color_ratio_at)
SC_CPU_PER_PIXEL (step_costs, ScStepCostsJob, sc_step_costs_at)
SC_CPU_PER_PIXEL (dissent, ScDissentJob, sc_dissent_at)
SC_CPU_PER_PIXEL (box_seeds, ScBoxSeedsJob, sc_box_seeds_at)
SC_CPU_PER_PIXEL (divide_colors, ScDivideColorsJob, sc_divide_colors_at)
SC_CPU_PER_PIXEL (read_logits, ScReadLogitsJob, sc_read_logits_at)
SC_CPU_PER_PIXEL (color_terminals, ScColorTerminalsJob, sc_color_terminals_at)
SC_CPU_PER_PIXEL (logit_terminals, ScLogitTerminalsJob, sc_logit_terminals_at)
SC_CPU_PER_PIXEL (pool_pull, ScPoolPullJob, sc_pool_pull_at)

/* Vectorises away from the borders, and leaves those to the per-pixel maths. */
SC_VECTORIZED static void
blur_feature_rows (const void *data, int first, int end)
{
  const ScBlurFeaturesJob job = *(const ScBlurFeaturesJob *) data;
  int margin = MIN (SC_FEATURE_BLUR_RADIUS * job.dx, job.width);

  for (int y = first; y < end; y++)
    {
      const int16_t *lines[2 * SC_FEATURE_BLUR_RADIUS + 1];
      int16_t *to = (int16_t *) (job.to + sc_index (0, y, job.width));

      for (int tap = -SC_FEATURE_BLUR_RADIUS; tap <= SC_FEATURE_BLUR_RADIUS; tap++)
        lines[tap + SC_FEATURE_BLUR_RADIUS] =
            (const int16_t *) (job.from
                               + sc_index (tap * job.dx,
                                           sc_clamp (y + tap * job.dy, 0, job.height - 1),
                                           job.width));
      SC_INDEPENDENT
      for (int i = 4 * margin; i < 4 * (job.width - margin); i++)
        {
          float sum = 0.0f;

          SC_UNROLL
          for (int tap = -SC_FEATURE_BLUR_RADIUS; tap <= SC_FEATURE_BLUR_RADIUS; tap++)
            sum += sc_feature_blur_weight (tap) * (float) lines[tap + SC_FEATURE_BLUR_RADIUS][i];
          to[i] = (int16_t) sc_round (sum);
        }
      for (int x = 0; x < 2 * margin; x++)
        sc_blur_features_at (&job, x < margin ? x : job.width - 1 - (x - margin), y);
    }
}

static void
blur_features (ScDevice *device, const ScBlurFeaturesJob *job)
{
  sc_cpu_run_rows (device, job->width, job->height, blur_feature_rows, job);
}

SC_VECTORIZED static void
blur_color_rows (const void *data, int first, int end)
{
  const ScBlurColorsJob job = *(const ScBlurColorsJob *) data;
  const int *bins = job.bins.bins;

  for (int y = first; y < end; y++)
    {
      float *to = job.to + sc_index (0, y, job.width);

      memset (to, 0, job.width * sizeof (float));
      for (int tap = -2; tap <= 2; tap++)
        {
          int line = job.axis == 1 ? y % bins[1] + tap : y / bins[1] % bins[0] + tap;
          ptrdiff_t from = job.axis == 2
                               ? sc_index (tap, y, job.width)
                               : sc_index (0, y + tap * (job.axis == 0 ? bins[1] : 1), job.width);
          int left = job.axis == 2 ? MAX (-tap, 0) : 0,
              right = job.axis == 2 ? job.width - MAX (tap, 0) : job.width;

          if (job.axis < 2 && (line < 0 || line >= bins[job.axis]))
            continue;
          float weight = sc_color_blur_weight (tap);

          for (int x = left; job.axis == 0 && x < right; x++)
            to[x] += weight * (float) (int32_t) job.counts[from + x];
          for (int x = left; job.axis > 0 && x < right; x++)
            to[x] += weight * job.from[from + x];
        }
    }
}

static void
blur_colors (ScDevice *device, const ScBlurColorsJob *job)
{
  sc_cpu_run_rows (device, job->width, job->height, blur_color_rows, job);
}

/* Down the columns first, which vectorises. */
SC_VECTORIZED static void
shrink_seed_rows (const void *data, int first, int end)
{
  const ScShrinkSeedsJob job = *(const ScShrinkSeedsJob *) data;
  g_autofree uint8_t *line = g_malloc (job.from_width);

  for (int y = first; y < end; y++)
    {
      ScShrinkSeedsJob across = { job.width, 1,    job.from_width,
                                  1,         line, job.to + sc_index (0, y, job.width) };
      int bottom = sc_part_start (y + 1, job.height, job.from_height);

      memset (line, 0, job.from_width);
      for (int row = sc_part_start (y, job.height, job.from_height); row < bottom; row++)
        for (int x = 0; x < job.from_width; x++)
          line[x] |= job.from[sc_index (x, row, job.from_width)];
      for (int x = 0; x < job.width; x++)
        sc_shrink_seeds_at (&across, x, 0);
    }
}

static void
shrink_seeds (ScDevice *device, const ScShrinkSeedsJob *job)
{
  sc_cpu_run_rows (device, job->width, job->height, shrink_seed_rows, job);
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

const ScEnergyOps sc_energy_ops_cpu = {
  .features = sc_features_cpu,
  .measure = sc_measure_features_cpu,
  .capacities = sc_capacities_cpu,
  .count_colors = count_colors,
  .blur_colors = blur_colors,
  .color_ratio = color_ratio,
  .blur_features = blur_features,
  .step_costs = step_costs,
  .shrink_seeds = shrink_seeds,
  .geodesic = sc_geodesic_cpu,
  .dissent = dissent,
  .box_seeds = box_seeds,
  .read_logits = read_logits,
  .divide_colors = divide_colors,
  .color_terminals = color_terminals,
  .logit_terminals = logit_terminals,
  .pool_pull = pool_pull,
};
