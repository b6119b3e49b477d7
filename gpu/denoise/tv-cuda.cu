#include "gpu/core/cuda.cuh"
#include "gpu/denoise/tv.h"

constexpr int COLUMNS = WARP - 1;
constexpr int STRIP_ROWS = 16;
constexpr int WARPS = 8;

/* A warp marches down a strip, one column a lane. The dual step needs the extrapolated image below
 * and to the right: the first is the next row's, and the second comes by shuffle, for which the
 * last lane works on the next strip's first column. */
template <int CHANNELS>
static __global__ void
__launch_bounds__ (WARP *WARPS) step_kernel (const __grid_constant__ ScTvJob job)
{
  int column = (blockIdx.x * WARPS + threadIdx.y) * COLUMNS + threadIdx.x,
      x = min (column, job.width - 1);
  int top = blockIdx.y * STRIP_ROWS, bottom = min (top + STRIP_ROWS, job.height);
  bool writes = threadIdx.x < COLUMNS && column == x;
  float next[3], here[3];

  sc_tv_primal (&job, CHANNELS, sc_index (x, top, job.width), x > 0, top > 0, next, here);
  for (int y = top; y < bottom; y++)
    {
      ptrdiff_t pixel = sc_index (x, y, job.width);
      int lower = min (y + 1, job.height - 1);
      float next_below[3], below[3], right[3];

      sc_tv_primal (&job, CHANNELS, sc_index (x, lower, job.width), x > 0, lower > 0, next_below,
                    below);
      SC_UNROLL
      for (int c = 0; c < CHANNELS; c++)
        right[c] = __shfl_down_sync (ALL_LANES, here[c], 1);
      if (writes)
        sc_tv_dual (&job, CHANNELS, pixel, here, right, below);
      SC_UNROLL
      for (int c = 0; c < CHANNELS; c++)
        {
          if (writes)
            job.to.plane[c][pixel] = next[c];
          next[c] = next_below[c];
          here[c] = below[c];
        }
    }
}

static void
step (ScDevice *device, const ScTvJob *job)
{
  sc_cuda_launch (
      device, job->input.channels == 1 ? step_kernel<1> : step_kernel<3>,
      dim3 (sc_div_up (job->width, COLUMNS * WARPS), sc_div_up (job->height, STRIP_ROWS)),
      dim3 (WARP, WARPS), *job);
}

const ScTvOps sc_tv_ops_cuda = { .step = step };
