/* A thread block is a row of block positions that marches down the image, eight rows at a time.
 *
 * Across the image, a thread is one position on one of the eight rows: it transforms that row, and
 * later transforms the sums back. Down the image, a thread is one position at one horizontal
 * frequency, with its last eight rows and their running sums in registers. Shared memory turns the
 * one layout into the other. Every sum has a fixed order, so runs repeat. */
#include "gpu/core/cuda.cuh"
#include "gpu/denoise/dct-math.h"

constexpr int N = SC_DCT_SIDE;
constexpr int POSITIONS = 64;
constexpr int TILE_WIDTH = POSITIONS - SC_DCT_OVERLAP;
constexpr int TILE_HEIGHT = 16 * N - 2 * SC_DCT_OVERLAP;

/* By row, horizontal frequency and position. The padding keeps both layouts off bank conflicts. */
typedef float Spectra[N][N][POSITIONS + 4];

static __device__ __forceinline__ void
transform_row (const ScDctFilterJob &job, const float *plane, int x, int y,
               float (*spectrum)[POSITIONS + 4], int position)
{
  const float *row = plane + sc_index (0, sc_mirror (y, job.height), job.width);
  bool inside = x >= 0 && x + N <= job.width;
  float v[N];

  SC_UNROLL
  for (int i = 0; i < N; i++)
    v[i] = row[inside ? x + i : sc_mirror (x + i, job.width)];
  sc_dct_forward (v);
  SC_UNROLL
  for (int i = 0; i < N; i++)
    spectrum[i][position] = v[i];
}

/* A thread's state on the way down. Rings are indexed by row modulo N, which unrolling resolves. */
struct Column
{
  float noisy[N], pilot[N], sums[N], weights[N];
};

/* Filters the blocks whose last row is in ring slot `last`. */
template <bool HAS_PILOT>
static __device__ __forceinline__ void
filter_blocks (Column &column, int last, int frequency, float sigma)
{
  float noisy[N], pilot[N];

  SC_UNROLL
  for (int i = 0; i < N; i++)
    {
      noisy[i] = column.noisy[(last + 1 + i) % N];
      pilot[i] = column.pilot[(last + 1 + i) % N];
    }

  float gains = sc_dct_filter_column (noisy, pilot, HAS_PILOT, frequency == 0, sigma);
  SC_UNROLL
  for (int other = 1; other < N; other *= 2)
    gains += __shfl_xor_sync (ALL_LANES, gains, other);

  float weight = sc_divide (1.0f, 1.0f + gains);
  SC_UNROLL
  for (int i = 0; i < N; i++)
    {
      column.sums[(last + 1 + i) % N] = fmaf (weight, noisy[i], column.sums[(last + 1 + i) % N]);
      column.weights[(last + 1 + i) % N] += weight;
    }
}

template <bool HAS_PILOT>
static __global__ void
__launch_bounds__ (POSITIONS *N) filter_kernel (const __grid_constant__ ScDctFilterJob job)
{
  __shared__ Spectra spectra, pilot_spectra;
  __shared__ float weights[N][POSITIONS];
  int across = threadIdx.x % POSITIONS, row = threadIdx.x / POSITIONS;
  int position = threadIdx.x / N, frequency = threadIdx.x % N;
  int x = blockIdx.x * TILE_WIDTH + across;
  int first = job.first + blockIdx.y * TILE_HEIGHT, end = min (first + TILE_HEIGHT, job.end);
  Column column = {};

  /* Blocks that start above first - 7 hold the rings' zeros, but reach no row that is written. */
  for (int y = first - SC_DCT_OVERLAP; y < end + SC_DCT_OVERLAP; y += N)
    {
      transform_row (job, job.noisy, x - SC_DCT_OVERLAP, y + row, spectra[row], across);
      if (HAS_PILOT)
        transform_row (job, job.pilot, x - SC_DCT_OVERLAP, y + row, pilot_spectra[row], across);
      __syncthreads ();

      SC_UNROLL
      for (int i = 0; i < N; i++)
        {
          column.noisy[i] = spectra[i][frequency][position];
          column.pilot[i] = HAS_PILOT ? pilot_spectra[i][frequency][position] : 0.0f;
          filter_blocks<HAS_PILOT> (column, i, frequency, job.sigma);
          spectra[i][frequency][position] = column.sums[(i + 1) % N];
          if (frequency == 0)
            weights[i][position] = column.weights[(i + 1) % N];
          column.sums[(i + 1) % N] = column.weights[(i + 1) % N] = 0.0f;
        }
      __syncthreads ();

      float v[N];
      SC_UNROLL
      for (int i = 0; i < N; i++)
        v[i] = spectra[row][i][across];
      sc_dct_inverse (v);
      SC_UNROLL
      for (int i = 0; i < N; i++)
        spectra[row][i][across] = v[i];
      __syncthreads ();

      int finished = y + row - SC_DCT_OVERLAP;
      if (across < TILE_WIDTH && x < job.width && finished >= first && finished < end)
        {
          float sum = 0.0f, weight = 0.0f;
          SC_UNROLL
          for (int i = 0; i < N; i++)
            {
              sum += spectra[row][SC_DCT_OVERLAP - i][across + i];
              weight += weights[row][across + i];
            }
          job.to[sc_index (x, finished, job.width)] = sum / weight;
        }
      __syncthreads ();
    }
}

static void
filter (ScDevice *device, const ScDctFilterJob *job)
{
  sc_cuda_launch (
      device, job->pilot != nullptr ? filter_kernel<true> : filter_kernel<false>,
      dim3 (sc_div_up (job->width, TILE_WIDTH), sc_div_up (job->end - job->first, TILE_HEIGHT)),
      POSITIONS * N, *job);
}

const ScDctOps sc_dct_ops_cuda = {
  .to_opponent = sc_cuda_per_pixel<ScToOpponentJob, sc_to_opponent_at>,
  .from_opponent = sc_cuda_per_pixel<ScFromOpponentJob, sc_from_opponent_at>,
  .filter = filter,
  .merge_scales = sc_cuda_per_pixel<ScMergeScalesJob, sc_merge_scales_at>,
};
