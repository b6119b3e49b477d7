#include <cub/block/block_reduce.cuh>

#include "gpu/core/cuda.cuh"
#include "gpu/cut/divider-math.h"
#include "gpu/cut/geodesic-math.h"
#include "gpu/cut/guide-math.h"

constexpr int MEASURED_ROWS = 8;
constexpr int LINES_PER_FETCH = 8;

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

/* The block walks the grid line by line, one thread a position along the line. The last line
 * stays in shared memory, and several lines are fetched at once to hide the latency. */
static __device__ __forceinline__ void
sweep (const ScGeodesicJob &job, int32_t *distance, int source,
       int32_t (*recent)[SC_COARSE_SIDE + 2])
{
  int dx = sc_direction_x (source), dy = sc_direction_y (source);
  int lines = dx == 0 ? job.height : job.width, length = dx == 0 ? job.width : job.height;
  int position = threadIdx.x;

  for (int first = 0; first < lines; first += LINES_PER_FETCH)
    {
      int32_t own[LINES_PER_FETCH], cost[LINES_PER_FETCH][3];
      int cell[LINES_PER_FETCH];

      SC_UNROLL
      for (int i = 0; i < LINES_PER_FETCH; i++)
        {
          int line = dx + dy < 0 ? first + i : lines - 1 - first - i;
          int x = dx == 0 ? position : line, y = dx == 0 ? line : position;
          bool real = position < length && first + i < lines;

          cell[i] = real ? y * job.width + x : -1;
          own[i] = real ? distance[cell[i]] : SC_UNREACHED;
          SC_UNROLL
          for (int turn = 0; turn < 3; turn++)
            cost[i][turn] = real ? sc_step_cost (&job, x, y, (source + turn + 7) % SC_DIRECTIONS)
                                 : SC_UNREACHED;
        }

      SC_UNROLL
      for (int i = 0; i < LINES_PER_FETCH; i++)
        {
          int32_t best = own[i];
          SC_UNROLL
          for (int turn = 0; turn < 3; turn++)
            {
              int direction = (source + turn + 7) % SC_DIRECTIONS;
              int sideways = dx == 0 ? sc_direction_x (direction) : sc_direction_y (direction);
              best = min (best, cost[i][turn] + recent[i % 2][1 + position + sideways]);
            }
          recent[(i + 1) % 2][1 + position] = best;
          if (best < own[i])
            distance[cell[i]] = best;
          __syncthreads ();
        }
    }
}

static __device__ void
find_median (const int32_t *values, int count, int32_t *median)
{
  __shared__ int counts[256], found;
  int rank = count / 2;

  if (threadIdx.x == 0)
    found = 0;
  for (int shift = 24; shift >= 0; shift -= 8)
    {
      if (threadIdx.x < 256)
        counts[threadIdx.x] = 0;
      __syncthreads ();
#pragma unroll 8
      for (int i = threadIdx.x; i < count; i += blockDim.x)
        if (values[i] >> shift >> 8 == found)
          atomicAdd (&counts[values[i] >> shift & 255], 1);
      __syncthreads ();
      if (threadIdx.x == 0)
        *median = found = found << 8 | sc_pick_byte (counts, &rank);
      __syncthreads ();
    }
}

/* One block a distance field. */
static __global__ void
__launch_bounds__ (SC_COARSE_SIDE) sweep_kernel (const __grid_constant__ ScGeodesicJob job)
{
  __shared__ int32_t recent[2][SC_COARSE_SIDE + 2];
  int32_t *distance = sc_distance_field (&job, blockIdx.x);

  for (int i = threadIdx.x; i < SC_COARSE_SIDE + 2; i += blockDim.x)
    recent[0][i] = recent[1][i] = SC_UNREACHED;
  __syncthreads ();

  for (int round = 0; round < SC_SWEEPS / 4; round++)
    {
      SC_UNROLL
      for (int i = 0; i < 4; i++)
        sweep (job, distance, sc_sweep_source (i), recent);
    }
  if (blockIdx.x == SC_FIELD_BACKGROUND)
    find_median (distance, job.width * job.height, job.median);
}

static void
geodesic (ScDevice *device, const ScGeodesicJob *job)
{
  sc_cuda_per_pixel<ScGeodesicJob, sc_start_distances_at> (device, job);
  sc_cuda_launch (device, sweep_kernel, SC_FIELDS, SC_COARSE_SIDE, *job);
  sc_cuda_per_pixel<ScGeodesicJob, sc_compare_distances_at> (device, job);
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
