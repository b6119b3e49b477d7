/* A warp matches one group. A lane has a column of the search window, with its distances in
 * registers, so each pixel that it loads serves eight candidates. */
#pragma once

#include "gpu/bm3d/group-math.h"
#include "gpu/core/cuda.cuh"

constexpr int MATCH_WARPS = 4;
static_assert (SC_SEARCH_SIDE == WARP);

/* Pixels past the border only serve candidates that are not ranked. */
static __device__ __forceinline__ void
add_column (const ScMatchJob &job, int x, int top, float distances[SC_SEARCH_SIDE])
{
  int width = job.rows.width;
  const float *column =
      job.brightness + sc_clamp (x + (int) threadIdx.x - SC_SEARCH_REACH, 0, width - 1);
  float own[SC_BLOCK_SIDE];

  SC_UNROLL
  for (int y = 0; y < SC_BLOCK_SIDE; y++)
    own[y] = __ldg (job.brightness + sc_index (x, top + y, width));
#pragma unroll
  for (int y = 0; y < SC_SEARCH_SIDE + SC_BLOCK_SIDE - 1; y++)
    {
      float value = __ldg (
          column
          + sc_index (0, sc_clamp (top + y - SC_SEARCH_REACH, 0, job.rows.height - 1), width));

      SC_UNROLL
      for (int i = 0; i < SC_BLOCK_SIDE; i++)
        if (y - i >= 0 && y - i < SC_SEARCH_SIDE)
          distances[y - i] = fmaf (value - own[i], value - own[i], distances[y - i]);
    }
}

static __global__ void
__launch_bounds__ (WARP *MATCH_WARPS) match_kernel (const __grid_constant__ ScMatchJob job)
{
  int across = sc_count_groups (job.rows.width), lane = threadIdx.x;
  int column = blockIdx.x * MATCH_WARPS + threadIdx.y, row = job.rows.first + blockIdx.y;
  int left = SC_GROUP_STEP * column, top = SC_GROUP_STEP * row;
  float distances[SC_SEARCH_SIDE] = {};
  uint32_t ranks[SC_SEARCH_SIDE], floor = 0, chosen = 0;

  if (column >= across)
    return;
#pragma unroll 1
  for (int x = 0; x < SC_BLOCK_SIDE; x++)
    add_column (job, left + x, top, distances);
  SC_UNROLL
  for (int y = 0; y < SC_SEARCH_SIDE; y++)
    ranks[y] = sc_match_rank (&job.rows, left, top, y * SC_SEARCH_SIDE + lane, distances[y]);

#pragma unroll 1
  for (int i = 0; i < SC_GROUP_SIZE; i++)
    {
      /* Ranks that were chosen are under `floor`, and wrap round to the far end. */
      uint32_t least = SC_NO_RANK;

      SC_UNROLL
      for (int y = 0; y < SC_SEARCH_SIDE; y++)
        least = min (least, ranks[y] - floor);
      SC_UNROLL
      for (int other = 1; other < WARP; other *= 2)
        least = min (least, __shfl_xor_sync (ALL_LANES, least, other));
      chosen = lane == i ? least + floor : chosen;
      floor += least + 1;
    }
  if (lane < SC_GROUP_SIZE)
    job.matches[sc_index (column, row, across)].place[lane] = chosen % SC_SEARCH_AREA;
}
