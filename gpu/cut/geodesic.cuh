/* Each sweep relaxes a line of cells from the line before. Sweeps across the columns work on a
 * transposed copy, so that a warp's accesses always coalesce. */
#pragma once

#include <cub/block/block_scan.cuh>
#include <initializer_list>

#include "gpu/core/cuda.cuh"
#include "gpu/cut/geodesic-math.h"

/* A cell's three steps from the line before share a word. No edge's contrast exceeds the sum
 * over the whole grid, which keeps a cost below 2^19. */
using StepCosts = uint64_t;
constexpr int COST_BITS = 21;

constexpr int LINES_PER_FETCH = 16;

/* The grid as rows or as columns. */
struct Lines
{
  int length, count;
  bool are_columns;
  StepCosts *costs;   /* a plane for the sweep forwards, and one for the sweep back */
  int32_t *distances; /* a plane for each field */
};

static __device__ int
direction_of_step (const Lines &lines, bool backwards, int sideways)
{
  int straight = (lines.are_columns ? 4 : 6) ^ (backwards ? 4 : 0);

  return (straight + (lines.are_columns == backwards ? sideways : -sideways)) & (SC_DIRECTIONS - 1);
}

/* One thread a cell. Beyond the grid nothing is reached, so a step from there needs no cost. */
static __global__ void
arrange_costs_kernel (const __grid_constant__ ScGeodesicJob job, const Lines lines)
{
  int position = sc_thread_x (), line = sc_thread_y ();
  if (position >= lines.length || line >= lines.count)
    return;

  for (int backwards = 0; backwards < 2; backwards++)
    {
      StepCosts costs = 0;

      for (int sideways = -1; sideways <= 1; sideways++)
        costs |= (StepCosts) (sc_step_cost (&job, lines.are_columns ? line : position,
                                            lines.are_columns ? position : line,
                                            direction_of_step (lines, backwards, sideways))
                              % SC_UNREACHED)
                 << (sideways + 1) * COST_BITS;
      lines.costs[sc_index (position, backwards * lines.count + line, lines.length)] = costs;
    }
}

/* One thread a cell of each field. */
static __global__ void
transpose_kernel (const Lines from, const Lines to)
{
  int position = sc_thread_x (), row = sc_thread_y ();

  if (position < to.length && row < SC_FIELDS * to.count)
    to.distances[sc_index (position, row, to.length)] = from.distances[sc_index (
        row % to.count, row / to.count * from.count + position, from.length)];
}

struct Fetch
{
  int32_t own[LINES_PER_FETCH];
  StepCosts costs[LINES_PER_FETCH];
};

/* The block walks the grid line by line, one thread a position along the line. The last line stays
 * in shared memory, and the next ones are fetched meanwhile. */
static __global__ void
__launch_bounds__ (SC_COARSE_SIDE) sweep_kernel (const Lines lines, bool backwards)
{
  __shared__ int32_t recent[2][SC_COARSE_SIDE + 2];
  int cells = lines.length * lines.count, stride = backwards ? -lines.length : lines.length;
  int position = min ((int) threadIdx.x, lines.length - 1);
  int start = position + (backwards ? cells - lines.length : 0);
  bool is_real = position == (int) threadIdx.x;
  int32_t *distance = lines.distances + blockIdx.x * cells + start;
  const StepCosts *costs = lines.costs + backwards * cells + start;
  Fetch next;

  auto fetch = [&] (int first, int i) {
    int cell = min (first + i, lines.count - 1) * stride;

    next.own[i] = is_real ? distance[cell] : SC_UNREACHED;
    next.costs[i] = costs[cell];
  };

  for (int i = threadIdx.x; i < SC_COARSE_SIDE + 2; i += blockDim.x)
    recent[0][i] = recent[1][i] = SC_UNREACHED;
  SC_UNROLL
  for (int i = 0; i < LINES_PER_FETCH; i++)
    fetch (0, i);

  for (int first = 0; first < lines.count; first += LINES_PER_FETCH)
    {
      Fetch now = next;

      SC_UNROLL
      for (int i = 0; i < LINES_PER_FETCH; i++)
        fetch (first + LINES_PER_FETCH, i);
      SC_UNROLL
      for (int i = 0; i < LINES_PER_FETCH; i++)
        {
          int32_t best = now.own[i];

          __syncthreads ();
          SC_UNROLL
          for (int step = 0; step < 3; step++)
            best = min (
                best, recent[i % 2][position + step]
                          + (int32_t) (now.costs[i] >> step * COST_BITS & ((1 << COST_BITS) - 1)));
          if (is_real)
            recent[(i + 1) % 2][1 + position] = best;
          if (is_real && first + i < lines.count)
            distance[(first + i) * stride] = best;
        }
    }
}

/* The median is found a byte at a time, from the top. */
constexpr int BYTES = sizeof (int32_t), BYTE_VALUES = 256;
constexpr int MEDIAN_BLOCKS = 64;

struct MedianSearch
{
  int counts[BYTES][BYTE_VALUES];
  int found, passed; /* the median's top bytes, and how many values have lower ones */
};

static __global__ void
count_bytes_kernel (const int32_t *values, int count, MedianSearch *search, int nth)
{
  __shared__ int counts[BYTE_VALUES];
  int shift = 8 * (BYTES - 1 - nth), found = search->found;

  counts[threadIdx.x] = 0;
  __syncthreads ();
  for (int i = sc_thread_x (); i < count; i += MEDIAN_BLOCKS * BYTE_VALUES)
    if (values[i] >> shift >> 8 == found)
      atomicAdd (&counts[values[i] >> shift & (BYTE_VALUES - 1)], 1);
  __syncthreads ();
  atomicAdd (&search->counts[nth][threadIdx.x], counts[threadIdx.x]);
}

/* One block, with a thread for each value of the byte. */
static __global__ void
pick_byte_kernel (int count, MedianSearch *search, int nth, int32_t *median)
{
  using Scan = cub::BlockScan<int, BYTE_VALUES>;
  __shared__ Scan::TempStorage storage;
  int found = search->found, passed = search->passed, own = search->counts[nth][threadIdx.x], lower;

  Scan (storage).ExclusiveSum (own, lower);
  __syncthreads ();
  if (passed + lower <= count / 2 && count / 2 < passed + lower + own)
    {
      *median = search->found = found << 8 | threadIdx.x;
      search->passed = passed + lower;
    }
}

static void
find_median (ScDevice *device, const int32_t *values, int count, int32_t *median)
{
  g_autoptr (ScBuffer) buffer = sc_buffer_new_zeroed (device, 1, 1, 1, SC_ELEMENT (MedianSearch));
  MedianSearch *search = (MedianSearch *) buffer->data;

  for (int nth = 0; nth < BYTES; nth++)
    {
      sc_cuda_launch (device, count_bytes_kernel, MEDIAN_BLOCKS, BYTE_VALUES, values, count, search,
                      nth);
      sc_cuda_launch (device, pick_byte_kernel, 1, BYTE_VALUES, count, search, nth, median);
    }
}

static void
geodesic (ScDevice *device, const ScGeodesicJob *job)
{
  int width = job->width, height = job->height;
  g_autoptr (ScBuffer) row_costs = sc_buffer_new (device, width, height, 2, SC_ELEMENT (StepCosts));
  g_autoptr (ScBuffer) column_costs = sc_buffer_new_like (row_costs);
  g_autoptr (ScBuffer) transposed =
      sc_buffer_new (device, height, width, SC_FIELDS, SC_ELEMENT (int32_t));
  const Lines turns[] = {
    { width, height, false, (StepCosts *) row_costs->data, job->distances },
    { height, width, true, (StepCosts *) column_costs->data, (int32_t *) transposed->data },
  };

  sc_cuda_per_pixel<ScGeodesicJob, sc_start_distances_at> (device, job);
  for (const Lines &lines : turns)
    sc_cuda_launch_pixels (device, arrange_costs_kernel, lines.length, lines.count, *job, lines);
  for (int turn = 0; turn < SC_SWEEPS / 2; turn++)
    {
      const Lines &lines = turns[turn % 2], &next = turns[1 - turn % 2];

      for (bool backwards : { false, true })
        sc_cuda_launch (device, sweep_kernel, SC_FIELDS, sc_div_up (lines.length, WARP) * WARP,
                        lines, backwards);
      sc_cuda_launch_pixels (device, transpose_kernel, next.length, SC_FIELDS * next.count, lines,
                             next);
    }
  if (!sc_device_failed (device))
    find_median (device, sc_distance_field (job, SC_FIELD_BACKGROUND), width * height, job->median);
  sc_cuda_per_pixel<ScGeodesicJob, sc_compare_distances_at> (device, job);
}
