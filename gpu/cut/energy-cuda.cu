#include <cub/block/block_reduce.cuh>

#include "gpu/core/cuda.cuh"
#include "gpu/cut/divider-math.h"
#include "gpu/cut/geodesic.cuh"
#include "gpu/cut/guide-math.h"

constexpr int MEASURED_ROWS = 8;

struct MergeStats
{
  __device__ ScFeatureStats
  operator() (ScFeatureStats one, ScFeatureStats other) const
  {
    return sc_merge_stats (one, other);
  }
};

/* A thread takes a short column of pixels, and a block makes one set of atomic updates. */
static __global__ void
measure_kernel (const __grid_constant__ ScMeasureJob job)
{
  using Reduce =
      cub::BlockReduce<ScFeatureStats, WARP, cub::BLOCK_REDUCE_WARP_REDUCTIONS, PIXEL_BLOCK_ROWS>;
  __shared__ Reduce::TempStorage storage;
  ScFeatureStats stats = sc_empty_stats ();
  int x = sc_thread_x (), top = sc_thread_y () * MEASURED_ROWS;

  for (int y = top; x < job.width && y < min (top + MEASURED_ROWS, job.height); y++)
    sc_measure_at (&job, x, y, &stats);

  stats = Reduce (storage).Reduce (stats, MergeStats ());
  if (threadIdx.x != 0 || threadIdx.y != 0)
    return;
  atomicAdd (&job.stats->contrast, stats.contrast);
  for (int c = 0; c < 3; c++)
    {
      atomicMin (&job.stats->low[c], stats.low[c]);
      atomicMax (&job.stats->high[c], stats.high[c]);
    }
}

static void
measure (ScDevice *device, const ScMeasureJob *job)
{
  sc_cuda_launch_pixels (device, measure_kernel, job->width, sc_div_up (job->height, MEASURED_ROWS),
                         *job);
}

/* One thread a pixel. */
static __global__ void
count_colors_kernel (const __grid_constant__ ScCountColorsJob job)
{
  int x = sc_thread_x (), y = sc_thread_y ();
  int label = x < job.width && y < job.height ? sc_sample_label (&job, x, y) : SC_SEED_NONE;

  if (label != SC_SEED_NONE)
    atomicAdd (&job.counts[sc_sample_slot (&job, x, y, label)], 1);
  for (int counted = SC_SEED_OBJECT; counted <= SC_SEED_BACKGROUND; counted++)
    {
      int total = __syncthreads_count (label == counted);
      if (total > 0 && threadIdx.x == 0 && threadIdx.y == 0)
        atomicAdd (&job.totals[counted - 1], total);
    }
}

static void
count_colors (ScDevice *device, const ScCountColorsJob *job)
{
  sc_cuda_launch_pixels (device, count_colors_kernel, job->width, job->height, *job);
}

const ScEnergyOps sc_energy_ops_cuda = {
  .features = sc_cuda_per_pixel<ScFeaturesJob, sc_features_at>,
  .measure = measure,
  .capacities = sc_cuda_per_pixel<ScCapacitiesJob, sc_capacities_at>,
  .count_colors = count_colors,
  .blur_colors = sc_cuda_per_pixel<ScBlurColorsJob, sc_blur_colors_at>,
  .color_ratio = sc_cuda_per_pixel<ScColorRatioJob, sc_color_ratio_at>,
  .blur_features = sc_cuda_per_pixel<ScBlurFeaturesJob, sc_blur_features_at>,
  .step_costs = sc_cuda_per_pixel<ScStepCostsJob, sc_step_costs_at>,
  .shrink_seeds = sc_cuda_per_pixel<ScShrinkSeedsJob, sc_shrink_seeds_at>,
  .geodesic = geodesic,
  .dissent = sc_cuda_per_pixel<ScDissentJob, sc_dissent_at>,
  .box_seeds = sc_cuda_per_pixel<ScBoxSeedsJob, sc_box_seeds_at>,
  .read_logits = sc_cuda_per_pixel<ScReadLogitsJob, sc_read_logits_at>,
  .divide_colors = sc_cuda_per_pixel<ScDivideColorsJob, sc_divide_colors_at>,
  .color_terminals = sc_cuda_per_pixel<ScColorTerminalsJob, sc_color_terminals_at>,
  .logit_terminals = sc_cuda_per_pixel<ScLogitTerminalsJob, sc_logit_terminals_at>,
  .pool_pull = sc_cuda_per_pixel<ScPoolPullJob, sc_pool_pull_at>,
};
