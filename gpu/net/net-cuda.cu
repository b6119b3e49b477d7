#include "gpu/net/attention.cuh"
#include "gpu/net/half.h"
#include "gpu/net/linear-cuda.cuh"

constexpr int BLOCK_THREADS = 256;

static __device__ __forceinline__ __half *
row_of (const ScMatrix &matrix, int row)
{
  return (__half *) matrix.data + sc_index (0, row, matrix.stride);
}

static __device__ __forceinline__ float2
load_pair (const ScMatrix &matrix, int row, int column)
{
  return __half22float2 (*(const __half2 *) (row_of (matrix, row) + column));
}

static __device__ __forceinline__ void
store_pair (const ScMatrix &matrix, int row, int column, float first, float second)
{
  *(__half2 *) (row_of (matrix, row) + column) = __floats2half2_rn (first, second);
}

static __device__ __forceinline__ float
warp_sum (float value)
{
  SC_UNROLL
  for (int distance = WARP / 2; distance > 0; distance /= 2)
    value += __shfl_xor_sync (ALL_LANES, value, distance);
  return value;
}

/* One warp a row, which the second and third pass find in the cache. */
static __global__ void
normalize_kernel (const __grid_constant__ ScNormalizeJob job)
{
  const int row = sc_thread_x () / WARP, first = threadIdx.x % WARP * 2, columns = job.from.columns;
  float sum = 0.0f, squares = 0.0f;

  if (row >= job.from.rows)
    return;
  for (int c = first; c < columns; c += 2 * WARP)
    {
      float2 pair = load_pair (job.from, row, c);
      sum += pair.x + pair.y;
    }

  float mean = warp_sum (sum) / columns;
  for (int c = first; c < columns; c += 2 * WARP)
    {
      float2 pair = load_pair (job.from, row, c);
      squares += (pair.x - mean) * (pair.x - mean) + (pair.y - mean) * (pair.y - mean);
    }

  float scale = rsqrtf (warp_sum (squares) / columns + job.epsilon);
  for (int c = first; c < columns; c += 2 * WARP)
    {
      float2 pair = load_pair (job.from, row, c);
      float2 gain = load_pair (job.layer.weight, 0, c), bias = load_pair (job.layer.bias, 0, c);

      pair.x = sc_activate ((pair.x - mean) * scale * gain.x + bias.x, job.activation);
      pair.y = sc_activate ((pair.y - mean) * scale * gain.y + bias.y, job.activation);
      store_pair (job.to, row, c, pair.x, pair.y);
      if (job.shifted.data != nullptr)
        {
          float2 shift = load_pair (job.shift, row, c);
          store_pair (job.shifted, row, c, pair.x + shift.x, pair.y + shift.y);
        }
    }
}

static void
normalize (ScDevice *device, const ScNormalizeJob *job)
{
  sc_cuda_launch (device, normalize_kernel, sc_div_up (job->from.rows, BLOCK_THREADS / WARP),
                  BLOCK_THREADS, *job);
}

static void
attention (ScDevice *device, const ScAttentionJob *job)
{
  int depth = job->to.columns / job->heads;
  int tiles_a_window = sc_div_up (sc_windows_area (&job->query_windows), ATTENTION_TILE);

  sc_cuda_launch (device,
                  depth == 16   ? attention_kernel<16>
                  : depth == 32 ? attention_kernel<32>
                                : attention_kernel<96>,
                  dim3 (sc_windows_count (&job->query_windows) * tiles_a_window, job->heads),
                  ATTENTION_THREADS, *job, tiles_a_window);
}

template <typename Job, void (*at) (const Job &, int, int)>
static __global__ void
per_value_kernel (const __grid_constant__ Job job)
{
  int row = sc_thread_x () / job.to.columns;

  if (row < job.to.rows)
    at (job, row, sc_thread_x () % job.to.columns);
}

/* The operation that calls at (job, row, column) for each value of job->to. */
template <typename Job, void (*at) (const Job &, int, int)>
static void
per_value (ScDevice *device, const Job *job)
{
  sc_cuda_launch (device, per_value_kernel<Job, at>,
                  sc_div_up (job->to.rows * job->to.columns, BLOCK_THREADS), BLOCK_THREADS, *job);
}

static __device__ void
max_pool_at (const ScMaxPoolJob &job, int row, int column)
{
  int corner = sc_max_pool_corner (&job, row), right = job.from.stride;
  const __half *upper = row_of (job.from, corner) + column;
  const __half *lower = row_of (job.from, corner + job.from_width) + column;

  row_of (job.to, row)[column] =
      __hmax (__hmax (upper[0], upper[right]), __hmax (lower[0], lower[right]));
}

static __device__ void
copy_at (const ScCopyJob &job, int row, int column)
{
  ptrdiff_t from = sc_index (column, job.order != nullptr ? job.order[row] : row, job.from.stride);
  ptrdiff_t to = sc_index (column, row, job.to.stride);
  float value = job.from.type == SC_TENSOR_F32
                    ? ((const float *) job.from.data)[from]
                    : sc_half_to_float (((const ScHalf *) job.from.data)[from]);

  if (job.to.type == SC_TENSOR_F32)
    ((float *) job.to.data)[to] = value;
  else
    ((ScHalf *) job.to.data)[to] = sc_half_from_float (value);
}

static __device__ void
unfold_at (const ScUnfoldJob &job, int row, int column)
{
  int across = job.side / job.step, line = column / job.patch_side;

  row_of (job.to, row)[column] =
      sc_unfold_value (&job, row % across, row / across, line / job.patch_side,
                       column % job.patch_side, line % job.patch_side);
}

const ScNetOps sc_net_ops_cuda = {
  .type = SC_TENSOR_F16,
  .is_usable = sc_cublas_is_usable,
  .open = sc_cublas_open,
  .close = sc_cublas_close,
  .linear = sc_cublas_linear,
  .normalize = normalize,
  .attention = attention,
  .max_pool = per_value<ScMaxPoolJob, max_pool_at>,
  .copy = per_value<ScCopyJob, copy_at>,
  .squash = sc_cuda_per_pixel<ScSquashJob, sc_squash_at>,
  .unfold = per_value<ScUnfoldJob, unfold_at>,
};
