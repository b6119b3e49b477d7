/* A thread block filters one group, and each of its 64 threads holds 16 values. These are a pixel
 * of every block, for memory and for the transform across the blocks; or two rows; or two columns,
 * where the coefficients are shrunk. Shared memory turns one layout into the next. */
#pragma once

#include "gpu/bm3d/group-math.h"
#include "gpu/core/cuda.cuh"

constexpr int N = SC_BLOCK_SIDE;
constexpr int HELD = SC_GROUP_SIZE;

enum class Layout
{
  PIXEL,
  ROWS,
  COLUMNS,
};

/* The padding keeps rows and columns off bank conflicts. */
typedef float Exchange[SC_GROUP_SIZE][N][N + 1];

template <Layout LAYOUT>
static __device__ __forceinline__ float &
slot (Exchange exchange, int held)
{
  int major = threadIdx.x / N, minor = threadIdx.x % N;

  return LAYOUT == Layout::PIXEL  ? exchange[held][major][minor]
         : LAYOUT == Layout::ROWS ? exchange[held / N * N + major][minor][held % N]
                                  : exchange[held / N * N + major][held % N][minor];
}

/* A thread writes the slots that it read last, so it need not wait for the others' reads. */
template <Layout FROM, Layout TO>
static __device__ __forceinline__ void
turn (Exchange exchange, float v[HELD])
{
  SC_UNROLL
  for (int i = 0; i < HELD; i++)
    slot<FROM> (exchange, i) = v[i];
  __syncthreads ();
  SC_UNROLL
  for (int i = 0; i < HELD; i++)
    v[i] = slot<TO> (exchange, i);
}

template <bool HAS_PILOT>
static __device__ __forceinline__ void
load_group (const float *pixel, const int offsets[HELD], Exchange exchange, float v[HELD])
{
  SC_UNROLL
  for (int i = 0; i < HELD; i++)
    v[i] = __ldg (pixel + offsets[i]);
  sc_haar_forward (v, HELD);
  /* The last reads may have been in another layout. */
  __syncthreads ();
  turn<Layout::PIXEL, Layout::ROWS> (exchange, v);
  sc_line_forward (v, HAS_PILOT);
  sc_line_forward (v + N, HAS_PILOT);
  turn<Layout::ROWS, Layout::COLUMNS> (exchange, v);
  sc_line_forward (v, HAS_PILOT);
  sc_line_forward (v + N, HAS_PILOT);
}

template <bool HAS_PILOT>
static __device__ __forceinline__ void
restore_pixels (Exchange exchange, float v[HELD])
{
  sc_line_inverse (v, HAS_PILOT);
  sc_line_inverse (v + N, HAS_PILOT);
  turn<Layout::COLUMNS, Layout::ROWS> (exchange, v);
  sc_line_inverse (v, HAS_PILOT);
  sc_line_inverse (v + N, HAS_PILOT);
  turn<Layout::ROWS, Layout::PIXEL> (exchange, v);
  sc_haar_inverse (v, HELD);
}

static __device__ __forceinline__ void
find_variances (const ScGroupTables *tables, const int x[HELD], const int y[HELD],
                Exchange exchange, float shares[HELD])
{
  __shared__ float overlap[N][N];
  int v = threadIdx.x / N, u = threadIdx.x % N;

  overlap[v][u] = tables->overlap[v][u];
  __syncthreads ();
  SC_UNROLL
  for (int other = 0; other < HELD; other++)
    shares[other] = 0.0f;
  SC_UNROLL
  for (int other = 1; other < HELD; other++)
    SC_UNROLL for (int one = 0; one < HELD; one++)
    {
      int across = abs (x[one] - x[other]), down = abs (y[one] - y[other]);

      if (one < other && (across | down) < N)
        shares[sc_parting_difference (one, other)] += overlap[across][u] * overlap[down][v];
    }
  sc_group_variances (shares);
  turn<Layout::PIXEL, Layout::COLUMNS> (exchange, shares);
}

/* Each of these two is used once by a block, so its shared memory needs no second barrier. */
static __device__ __forceinline__ float
from_first_thread (float value)
{
  __shared__ float first;

  if (threadIdx.x == 0)
    first = value;
  __syncthreads ();
  return first;
}

static __device__ __forceinline__ float
sum_over_threads (float value)
{
  __shared__ float of_warp[SC_BLOCK_AREA / WARP];

  SC_UNROLL
  for (int other = 1; other < WARP; other *= 2)
    value += __shfl_xor_sync (ALL_LANES, value, other);
  if (threadIdx.x % WARP == 0)
    of_warp[threadIdx.x / WARP] = value;
  __syncthreads ();
  return of_warp[0] + of_warp[1];
}

template <bool HAS_PILOT>
static __global__ void
__launch_bounds__ (SC_BLOCK_AREA) filter_kernel (const __grid_constant__ ScGroupFilterJob job)
{
  __shared__ Exchange exchange;
  const ScGroupTables *tables = job.tables;
  int width = job.rows.width, row = job.rows.first + blockIdx.y;
  const ScMatches *matches = &job.matches[sc_index (blockIdx.x, row, gridDim.x)];
  ptrdiff_t pixel = sc_index (SC_GROUP_STEP * blockIdx.x + threadIdx.x % N,
                              SC_GROUP_STEP * row + threadIdx.x / N, width);
  int x[HELD], y[HELD], offsets[HELD];
  float shares[HELD], level = 0.0f;
  int32_t weight = 0;

  SC_UNROLL
  for (int i = 0; i < HELD; i++)
    {
      x[i] = sc_place_x (matches->place[i]);
      y[i] = sc_place_y (matches->place[i]);
      offsets[i] = y[i] * width + x[i];
    }
  find_variances (tables, x, y, exchange, shares);

#pragma unroll 1
  for (int c = 0; c < job.noisy.channels; c++)
    {
      float noisy[HELD], pilot[HELD], kept = 0.0f;

      load_group<HAS_PILOT> (job.noisy.plane[c] + pixel, offsets, exchange, noisy);
      if (HAS_PILOT)
        load_group<HAS_PILOT> (job.pilot.plane[c] + pixel, offsets, exchange, pilot);
      if (c == 0)
        level = sc_group_noise (tables, from_first_thread (noisy[0]), job.noisy.channels);

      SC_UNROLL
      for (int i = 0; i < HELD; i++)
        {
          float variance =
              level * __ldg (&tables->variance[c][i % N * N + threadIdx.x % N]) * shares[i];
          float gain = sc_group_gain (HAS_PILOT ? pilot[i] : noisy[i], variance, HAS_PILOT);

          noisy[i] *= 1.0f - gain;
          kept = fmaf (gain * gain, variance, kept);
        }
      if (threadIdx.x == 0)
        noisy[0] = 0.0f;
      if (c == 0)
        weight = sc_group_weight (sum_over_threads (kept), level * tables->variance[0][0],
                                  tables->window[threadIdx.x]);
      restore_pixels<HAS_PILOT> (exchange, noisy);

      int32_t *removed = job.removed + sc_index (0, c * job.rows.height, width) + pixel;

      SC_UNROLL
      for (int i = 0; i < HELD; i++)
        {
          atomicAdd (removed + offsets[i], sc_weigh_removed (noisy[i], job.units[c], weight));
          if (c == 0)
            atomicAdd (job.weights + pixel + offsets[i], weight);
        }
    }
}
